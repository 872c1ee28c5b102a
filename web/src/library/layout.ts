/**
 * The bytes in which terms cross to and from the engine. wasm/src/engine_packing.rs is the other side.
 *
 * They are a list of the roots' numbers, and then the parts, which are numbered from 0. A part is a tag and its data.
 * A count or a part's number is a little-endian `u32`, a list is a count and the numbers, and a text is a count of
 * bytes and the UTF-8. A part may refer to any other, except that a compound term's name comes before it.
 */

/** A text. */
export const ATOM = 0;
/** A text. */
export const STRING = 1;
/** An `f64`. */
export const INTEGER = 2;
/** The text of its digits. */
export const BIG_INTEGER = 3;
/** An `f64`. */
export const FLOAT = 4;
/** The text of its name. */
export const VARIABLE = 5;
/** The number of its name, and a list. */
export const COMPOUND = 6;
/** A list. The engine sends its cells instead, as compound terms. */
export const LIST = 7;
/** A variable of a predicate's arguments, by its position among theirs. */
export const ARGUMENT_VARIABLE = 8;
/** The text of its numerator, `r`, and that of its denominator. */
export const RATIONAL = 9;
