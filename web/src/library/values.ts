/** The JavaScript values that stand for terms. */

import { termText } from "./writing.ts";

/** What an answer holds. A JavaScript string is an atom, and an array is a list. */
export type Value = string | number | bigint | Rational | PrologString | Variable | Compound | Value[];

/** What can be given to an engine: any `Value`, a boolean for `true` or `false`, or a `Float`. */
export type Input =
  | string
  | number
  | bigint
  | boolean
  | Float
  | Rational
  | PrologString
  | Variable
  | Compound<Input>
  | readonly Input[];

/** A term with arguments, such as `point(3, 4)`. */
export class Compound<Argument extends Input = Value> {
  readonly name: string;
  readonly args: readonly Argument[];

  constructor(name: string, args: readonly Argument[]) {
    if (typeof name !== "string" || !Array.isArray(args)) {
      throw new TypeError('a Compound takes a name and an array, as in new Compound("point", [3, 4])');
    }
    this.name = name;
    this.args = args;
  }

  /** As `writeq/1` writes it, or only its name if it is cyclic or would take more than about a megabyte. */
  toString(): string {
    return termText(this) ?? `${this.name}(...)`;
  }
}

/** `compound("point", 3, 4)` is `point(3, 4)`. */
export function compound(name: string, ...args: Input[]): Compound<Input> {
  return new Compound(name, args);
}

/**
 * An unbound variable. Within one call, two that you have made are the same if they have the same name. One with no
 * name, or one from an engine, is the same only as itself.
 */
export class Variable {
  // Without a private member, TypeScript would take anything with a name for a Variable.
  declare private readonly brand: never;
  readonly name: string;

  constructor(name = "_") {
    this.name = String(name);
  }

  toString(): string {
    return this.name;
  }
}

/** A Prolog string, as double quotes make. */
export class PrologString {
  declare private readonly brand: never;
  readonly text: string;

  constructor(text: string) {
    this.text = String(text);
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

/** A float even if its value is whole: `new Float(2)` is `2.0`, where `2` is an integer. */
export class Float {
  declare private readonly brand: never;
  readonly value: number;

  constructor(value: number) {
    this.value = Number(value);
  }
}

/** An exact fraction: `new Rational(1, 3)` is `1r3`. One from an engine is in lowest terms, and is never whole. */
export class Rational {
  declare private readonly brand: never;
  /** It has the sign. */
  readonly numerator: bigint;
  readonly denominator: bigint;

  constructor(numerator: bigint | number, denominator: bigint | number) {
    const [above, below] = [BigInt(numerator), BigInt(denominator)];
    if (below === 0n) throw new RangeError("the denominator of a Rational cannot be zero");
    [this.numerator, this.denominator] = below < 0n ? [-above, -below] : [above, below];
  }

  toString(): string {
    return `${this.numerator}r${this.denominator}`;
  }

  toJSON(): string {
    return this.toString();
  }
}
