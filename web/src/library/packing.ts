/** JavaScript values as the bytes of layout.ts. An object that is used twice is packed once, and nothing recurses. */

import * as layout from "./layout.ts";
import { enginesVariables } from "./unpacking.ts";
import { Compound, Float, PrologString, Rational, Variable } from "./values.ts";

/** The most items and arguments in one call, and the most bits in an integer or in both parts of a fraction. */
const MOST_ITEMS = 1 << 24;
const MOST_BITS = 1 << 23;

const encoder = new TextEncoder();

export interface PackOptions {
  /** What to call each root in an error. */
  names?: readonly string[];
  /** The variables of the arguments, when the roots are what a predicate returns. */
  variables?: readonly Variable[];
  /** Every variable goes by its name, as for printing. */
  keepsNames?: boolean;
}

class Writer {
  #bytes = new Uint8Array(64);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  tag(tag: number): this {
    const at = this.#take(1);
    this.#bytes[at] = tag;
    return this;
  }

  count(count: number): void {
    const at = this.#take(4);
    this.#view.setUint32(at, count, true);
  }

  number(value: number): void {
    const at = this.#take(8);
    this.#view.setFloat64(at, value, true);
  }

  text(text: string): void {
    const at = this.#take(4 + 3 * text.length);
    const { written } = encoder.encodeInto(text, this.#bytes.subarray(at + 4));
    this.#view.setUint32(at, written, true);
    this.#length = at + 4 + written;
  }

  #take(bytes: number): number {
    const at = this.#length;
    if ((this.#length += bytes) > this.#bytes.length) {
      const larger = new Uint8Array(Math.max(this.#length, 2 * this.#bytes.length));
      larger.set(this.#bytes);
      [this.#bytes, this.#view] = [larger, new DataView(larger.buffer)];
    }
    return at;
  }
}

export function pack(
  roots: readonly unknown[],
  { names = [], variables = [], keepsNames }: PackOptions = {},
) {
  const writer = new Writer();
  const [parts, numbers] = [new Array<unknown>(), new Map<unknown, number>()];
  /** For each part, the root in which it was first met. */
  const owners: number[] = [];
  const positions = new Map(variables.map((variable, position) => [variable, position]));
  let [owner, items] = [0, 0];

  function refuse(problem: string, Kind = TypeError): never {
    throw new Kind(`${names[owner] ?? "a term"} ${problem}`);
  }

  function numberOf(value: unknown): number {
    const known = typeof value === "number" ? undefined : numbers.get(value);
    if (known !== undefined) return known;
    if (value instanceof Compound) numberOf(value.name);
    if (typeof value !== "number") numbers.set(value, parts.length);
    owners.push(owner);
    return parts.push(value) - 1;
  }

  function list(values: readonly unknown[]): void {
    if ((items += values.length) > MOST_ITEMS) refuse(`has more than ${MOST_ITEMS} items in all`, RangeError);
    writer.count(values.length);
    for (const value of values) writer.count(numberOf(value));
  }

  function text(tag: number, text: string): void {
    if (!text.isWellFormed()) refuse("holds a string with half a surrogate pair, which is not text");
    writer.tag(tag).text(text);
  }

  function variable(value: Variable, number: number): void {
    const position = positions.get(value);
    if (position !== undefined) return writer.tag(layout.ARGUMENT_VARIABLE).count(position);
    const isOwn = !keepsNames && (value.name === "_" || value.name === "" || enginesVariables.has(value));
    text(layout.VARIABLE, isOwn ? `_#${number}` : value.name);
  }

  writer.count(roots.length);
  for (; owner < roots.length; owner++) writer.count(numberOf(roots[owner]));
  for (const [number, value] of parts.entries()) {
    owner = owners[number] ?? 0;
    if (typeof value === "string") text(layout.ATOM, value);
    else if (typeof value === "number") {
      writer.tag(Number.isSafeInteger(value) ? layout.INTEGER : layout.FLOAT).number(value);
    } else if (typeof value === "bigint") {
      if (value >> BigInt(MOST_BITS) !== (value < 0 ? -1n : 0n)) {
        refuse(`holds an integer of more than ${MOST_BITS} bits`, RangeError);
      }
      text(layout.BIG_INTEGER, String(value));
    } else if (value instanceof Rational) {
      if (4 * (value.numerator.toString(16).length + value.denominator.toString(16).length) > MOST_BITS) {
        refuse(`holds a rational number of more than ${MOST_BITS} bits`, RangeError);
      }
      text(layout.RATIONAL, String(value));
    } else if (typeof value === "boolean") text(layout.ATOM, String(value));
    else if (Array.isArray(value)) {
      writer.tag(layout.LIST);
      list(value);
    } else if (value instanceof Compound) {
      writer.tag(layout.COMPOUND).count(numberOf(value.name));
      list(value.args);
    } else if (value instanceof Variable) variable(value, number);
    else if (value instanceof PrologString) text(layout.STRING, value.text);
    else if (value instanceof Float) writer.tag(layout.FLOAT).number(value.value);
    else refuse(`${number < roots.length && roots[owner] === value ? "is" : "holds"} ${whyNoTerm(value)}`);
  }
  return writer.bytes;
}

function whyNoTerm(value: unknown): string {
  if (value === null || value === undefined) {
    return `${value}, which would match anything: give an atom that stands for nothing, or new Variable() for any value`;
  }
  const kind = typeof value === "object" ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
  return `a JavaScript ${kind}, which is no term: give a string, a number, an array or a Compound`;
}
