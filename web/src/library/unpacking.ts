/** The bytes of layout.ts as JavaScript values. A part that is used twice is one object, and nothing recurses. */

import { LimitError } from "./errors.ts";
import * as layout from "./layout.ts";
import { Compound, PrologString, Rational, type Value, Variable } from "./values.ts";

/** Arrays cannot share a tail as lists do, so a small term can stand for very many items. */
const MOST_ITEMS = 1 << 25;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The variables that engines have given out. Their names say nothing about which is which. */
export const enginesVariables = new WeakSet<Variable>();

const NO_LIST = -1;

/** `variables` is given each variable, in the order of the bytes. */
export function unpack(bytes: Uint8Array, variables?: Variable[]): Value[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const countAt = (at: number) => view.getUint32(at, true);
  /** Each part's value, or until a compound term has one, nothing. */
  const values: (Value | undefined)[] = [];
  /** For each compound term, where its name's number is. */
  const starts: number[] = [];

  for (let at = 4 + 4 * countAt(0); at < bytes.length;) {
    const tag = bytes[at++];
    starts.push(tag === layout.COMPOUND ? at : 0);
    if (tag === layout.COMPOUND) {
      values.push(undefined);
      at += 8 + 4 * countAt(at + 4);
    } else if (tag === layout.INTEGER || tag === layout.FLOAT) {
      values.push(view.getFloat64(at, true));
      at += 8;
    } else {
      const text = decoder.decode(bytes.subarray(at + 4, (at += 4 + countAt(at))));
      values.push(leaf(tag, text, variables));
    }
  }

  const argument = (start: number, position: number) => countAt(start + 8 + 4 * position);
  /** Where a list cell's data is, or 0 for any other part. */
  const cellAt = (part: number) => {
    const start = starts[part] ?? 0;
    return start && countAt(start + 4) === 2 && values[countAt(start)] === "." ? start : 0;
  };

  /** For each list cell, the length of the list from there. It is 0 until that is known. */
  let lengths: Int32Array | undefined;
  function lengthOf(first: number): number {
    lengths ??= new Int32Array(values.length);
    let [end, cells] = [first, 0];
    // A cell is marked as no list while it is on the path, which is also right if the path comes back to it.
    for (let start; lengths[end] === 0 && (start = cellAt(end)); end = argument(start, 1), cells++) {
      lengths[end] = NO_LIST;
    }
    const rest = cellAt(end) ? (lengths[end] ?? NO_LIST) : values[end] === "[]" ? 0 : NO_LIST;
    if (rest === NO_LIST) return NO_LIST;
    for (let [part, left] = [first, cells]; left > 0; part = argument(cellAt(part), 1))
      lengths[part] = rest + left--;
    return rest + cells;
  }

  /** The arrays that are still to be filled, each with the part that it is for. */
  const [openParts, openArrays] = [new Array<number>(), new Array<Value[]>()];
  let items = 0;
  function valueOf(part: number): Value {
    const known = values[part];
    if (known !== undefined) return known === "[]" ? [] : known;
    const [start, array] = [starts[part] ?? 0, new Array<Value>()];
    const length = cellAt(part) ? lengthOf(part) : NO_LIST;
    if ((items += Math.max(length, 0)) > MOST_ITEMS) {
      throw new LimitError("memory", `the term's lists have more than ${MOST_ITEMS} items in all`);
    }
    openParts.push(part);
    openArrays.push(array);
    return (values[part] =
      length === NO_LIST ? new Compound(values[countAt(start)] as string, array) : array);
  }

  const roots: Value[] = [];
  for (let root = 0; root < countAt(0); root++) roots.push(valueOf(countAt(4 + 4 * root)));
  for (let array; (array = openArrays.pop());) {
    const part = openParts.pop() ?? 0;
    const start = starts[part] ?? 0;
    if (values[part] === array) {
      for (let cell = start; cell; cell = cellAt(argument(cell, 1))) array.push(valueOf(argument(cell, 0)));
    } else {
      for (let position = 0; position < countAt(start + 4); position++)
        array.push(valueOf(argument(start, position)));
    }
  }
  return roots;
}

function leaf(tag: number | undefined, text: string, variables: Variable[] | undefined): Value {
  if (tag === layout.ATOM) return text;
  if (tag === layout.STRING) return new PrologString(text);
  if (tag === layout.BIG_INTEGER) return BigInt(text);
  if (tag === layout.RATIONAL) {
    const at = text.indexOf("r");
    return new Rational(BigInt(text.slice(0, at)), BigInt(text.slice(at + 1)));
  }
  const variable = new Variable(text);
  enginesVariables.add(variable);
  variables?.push(variable);
  return variable;
}
