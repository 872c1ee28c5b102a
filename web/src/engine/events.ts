/** What a session says, as its serde feature writes it. docs/session.md has the meanings. */

import type { Location, Report } from "./reports.ts";

export interface Range {
  start: number;
  end: number;
}

/** Lines and columns count characters from 1. One with no place has an empty file and zeros. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** Such as `syntax`, `singleton`, `unknown_procedure` or `memory_limit`. */
  kind: string;
  message: string;
  notes: string[];
  hint: string | null;
  /** A file of the program, or `<query>`. */
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  /** The line of source, and the UTF-8 bytes of it to mark. */
  excerpt: { text: string; marked: Range } | null;
}

export type TermData =
  | { type: "variable"; name: string }
  | { type: "atom"; name: string }
  | { type: "integer"; value: number }
  | { type: "big_integer"; digits: string }
  | { type: "rational"; numerator: string; denominator: string }
  | { type: "float"; value: number | null }
  | { type: "string"; text: string }
  | { type: "list"; items: TermData[]; tail: TermData | null }
  | { type: "compound"; name: string; arguments: TermData[] }
  | { type: "elided" };

export interface Binding {
  name: string;
  text: string;
  /** Only a program that uses a rendering gets values. */
  value: TermData | null;
}

export interface Answer {
  type: "answer";
  text: string;
  bindings: Binding[];
  residual_goals: string[];
  is_undefined: boolean;
  is_elided: boolean;
  has_more: boolean;
  inferences: number;
}

export interface Output {
  type: "output";
  channel: "user_output" | "user_error";
  text: string;
}

export interface Cost {
  type: "cost";
  text: string;
  inferences: number;
  guesses: number;
  propagations: number;
  seconds: number;
}

export interface Port {
  type: "port";
  kind: "call" | "exit" | "redo" | "fail" | "exception" | "unify" | "next_clause";
  depth: number;
  goal: string;
  location: Location | null;
  clause: Location | null;
  is_spied: boolean;
  is_leashed: boolean;
  text: string;
}

export type Wanted = "text" | "key" | "command";

export type Outcome =
  { type: "succeeded" | "failed" | "stopped" | "error" } | { type: "halted"; status: number };

/** The events that there is something to show for. */
export type SessionEvent =
  | Answer
  | Output
  | Cost
  | Port
  | ({ type: "diagnostic" } & Diagnostic)
  | { type: "trace"; text: string }
  | ({ type: "report" } & Report);
