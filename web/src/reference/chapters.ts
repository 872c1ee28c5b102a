/** The chapters of the reference, each of some of the library's topics, with those that a beginner needs first. */

import type { Entry } from "../language/protocol.ts";
import { indicatorText } from "./entries.ts";
import { EXAMPLES } from "./examples.ts";

export interface Chapter {
  name: string;
  title: string;
  /** It is listed apart, after the ones that the course uses. */
  isAdvanced: boolean;
  entries: Entry[];
}

/** The name of each chapter in an address, its title, and its topics. */
type Plan = readonly (readonly [name: string, title: string, topics: string])[];

const BASIC: Plan = [
  ["comparing", "Unifying and comparing", "comparison dif reif"],
  ["control", "Control", "control cleanup sequences limits"],
  ["arithmetic", "Arithmetic", "arithmetic integers random function"],
  ["lists", "Lists", "lists"],
  ["sorting", "Sorting and pairs", "sorting pairs"],
  ["maplist", "A goal for each item", "apply lambdas yall"],
  ["answers", "Collecting answers", "solutions aggregate"],
  ["terms", "Types and terms", "types terms occurs variants"],
  ["text", "Atoms and strings", "atoms joining subtext strings text ctypes"],
  [
    "output",
    "Reading and writing",
    "writing formatting reading characters sinks output input pprint charsio",
  ],
  ["database", "The database", "clauses listing declarations reflection references records"],
  ["watching", "Seeing the search", "watching calls measuring debugger debug help"],
  ["constraints", "Constraints", "clpfd labeling clpq clpb fdsets"],
  ["puzzles", "Puzzles", "zebra sudoku abc logic model_checking workshop zebra_draft"],
];

const ADVANCED: Plan = [
  ["grammars", "Grammars", "grammar dcg_basics dcg_high_order pure_input lazy"],
  ["tabling", "Tabling", "tabling"],
  [
    "structures",
    "Sets, maps and graphs",
    "ordsets assoc heaps ugraphs rbtrees hashtable tries option record",
  ],
  ["errors", "Errors and tests", "errors messages units plunit determinism"],
  ["coroutines", "Goals that wait", "freeze when attributes residuals continuations"],
  ["loading", "Loading and modules", "loading sources directives modules operators expansion conversions"],
  ["files", "Files and streams", "streams files paths csv json"],
];

/** It takes every topic that no other chapter has. */
const LAST = { name: "system", title: "Time, flags and the rest" };

const FAMILIAR = new Map([...EXAMPLES.keys()].map((indicator, rank) => [indicator, rank]));

/** An entry's place among those that have examples, which are the ones in common use. */
export function familiarity(entry: Entry): number | undefined {
  const ranks = entry.predicates.flatMap(
    (predicate) => FAMILIAR.get(keyOf(entry, indicatorText(predicate))) ?? [],
  );
  return ranks.length > 0 ? Math.min(...ranks) : undefined;
}

/** A function may have the name and the arity of a predicate, and so its addresses are marked. */
export function keyOf(entry: Entry, indicator: string): string {
  return entry.origin.type === "function" ? `function ${indicator}` : indicator;
}

function topicOf({ origin }: Entry): string {
  return origin.type === "library" ? origin.topic : origin.type;
}

export function chaptersOf(entries: readonly Entry[]): Chapter[] {
  const left = new Set(entries);
  const take = (topics: string[]) => {
    const own = topics.flatMap((topic) =>
      entries.filter((entry) => topicOf(entry) === topic && left.delete(entry)),
    );
    return own.sort(
      (one, other) => (familiarity(one) ?? FAMILIAR.size) - (familiarity(other) ?? FAMILIAR.size),
    );
  };
  const planned = (plan: Plan, isAdvanced: boolean) =>
    plan.map(([name, title, topics]) => ({ name, title, isAdvanced, entries: take(topics.split(" ")) }));
  const chapters = [...planned(BASIC, false), ...planned(ADVANCED, true)];
  return [...chapters, { ...LAST, isAdvanced: true, entries: take([...new Set([...left].map(topicOf))]) }];
}
