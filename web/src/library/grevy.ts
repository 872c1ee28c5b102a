/** `grevy.js`: Grevy for JavaScript programs, in a browser, a worker or Node. docs/javascript.md is its manual. */

export { Engine } from "./engine.ts";
export {
  type Diagnostic,
  FileError,
  GrevyError,
  HaltError,
  LimitError,
  LoadError,
  PrologError,
  PrologSyntaxError,
  StateError,
  UndefinedError,
} from "./errors.ts";
export type { Bindings, EngineOptions, Goal, Limits, PredicateOptions, QueryOptions } from "./options.ts";
export type { Outcome } from "./predicates.ts";
export type { Answer, Query } from "./query.ts";
export {
  Compound,
  compound,
  Float,
  type Input,
  PrologString,
  Rational,
  type Value,
  Variable,
} from "./values.ts";
