/** Taking apart the terms that pictures are drawn from. */

import type { TermData } from "../engine/events.ts";

const LONGEST_CAPTION = 200;

/** The items of a proper list. */
export function itemsOf(term: TermData | undefined): TermData[] | undefined {
  return term?.type === "list" && term.tail === null ? term.items : undefined;
}

/** The two sides of `A-B` or `A=B`. */
export function pairOf(term: TermData): [TermData, TermData] | undefined {
  if (term.type !== "compound" || (term.name !== "-" && term.name !== "=")) return undefined;
  const [left, right, third] = term.arguments;
  return left && right && !third ? [left, right] : undefined;
}

export interface Row {
  /** `null` for a list. */
  functor: string | null;
  cells: TermData[];
}

/** A list or a compound term, as a row of cells. */
export function rowOf(term: TermData): Row | undefined {
  if (term.type === "compound") return { functor: term.name, cells: term.arguments };
  const cells = itemsOf(term);
  return cells && { functor: null, cells };
}

/** The argument of each option that has this name. */
export function optionValues(options: TermData, name: string): TermData[] {
  return (itemsOf(options) ?? []).flatMap((option) =>
    option.type === "compound" && option.name === name ? option.arguments : [],
  );
}

export function isAtom(term: TermData | undefined, name: string): boolean {
  return term?.type === "atom" && term.name === name;
}

export function numberOf(term: TermData): number | undefined {
  if (term.type === "rational") {
    const nearest = Number(term.numerator) / Number(term.denominator);
    return Number.isFinite(nearest) ? nearest : undefined;
  }
  return term.type === "integer" || term.type === "float" ? (term.value ?? undefined) : undefined;
}

export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A term's words in a picture. Atoms and strings go without their quotes. For a compound term, see Caption.tsx. */
export function caption(term: TermData): string {
  return shortened(wordsOf(term), LONGEST_CAPTION);
}

function wordsOf(term: TermData): string {
  switch (term.type) {
    case "variable":
    case "atom":
      return term.name;
    case "integer":
      return String(term.value);
    case "float":
      return term.value === null ? "…" : String(term.value).replace(/^-?\d+$/, "$&.0");
    case "big_integer":
      return term.digits;
    case "rational":
      return `${term.numerator}r${term.denominator}`;
    case "string":
      return term.text;
    default:
      return itemsOf(term)?.length === 0 ? "[]" : "…";
  }
}
