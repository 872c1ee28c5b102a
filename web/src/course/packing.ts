/**
 * A lesson or an exercise as the text of its chunk.
 *
 * Offsets never repeat, so tokens compress badly as they are, and the text already says nearly all of them. A chunk has
 * a letter for each token's kind, followed by the count of its pieces if it has several. A piece is a run of letters
 * and digits, or one other character that is not a space. Tokens that this would not give back stay as they are.
 */

import type { Token } from "../language/tokens.ts";
import type { Coloured, Exercise, Lesson } from "./model.ts";

const KINDS = "word functor head variable number quoted symbol punctuation stop comment mistake".split(" ");
const LETTERS = "wfhvnqspecm";
const PIECE = /\w+|\S/g;

function lettersOf({ text, tokens }: Coloured): string {
  const spelt = tokens.map(([kind, from, to]) => {
    const pieces = text.slice(from, to).match(PIECE)?.length ?? 0;
    return LETTERS.charAt(KINDS.indexOf(kind)) + (pieces > 1 ? pieces : "");
  });
  return spelt.join("");
}

function tokensIn(text: string, letters: string): Token[] {
  const pieces = [...text.matchAll(PIECE)];
  const tokens: [...Token][] = [];
  const open: [...Token][] = [];
  let passed = 0;
  for (const [, letter = "", count] of letters.matchAll(/(\D)(\d*)/g)) {
    const first = pieces[passed];
    passed += Number(count) || 1;
    const last = pieces[passed - 1];
    if (!first || !last) break;
    const token: [...Token] = [
      KINDS[LETTERS.indexOf(letter)] ?? "",
      first.index,
      last.index + last[0].length,
    ];
    tokens.push(token);
    if (token[0] !== "punctuation") continue;
    if ("([{".includes(first[0])) open.push(token);
    const opener = ")]}".includes(first[0]) && open.pop();
    if (opener) [opener[3], token[3]] = [token[1], opener[1]];
  }
  return tokens;
}

function hasTokens(value: unknown): value is { text: string; tokens: Token[] | string } {
  return typeof value === "object" && value !== null && "tokens" in value;
}

export function packed(page: Lesson | Exercise): string {
  return JSON.stringify(page, (_, value: unknown) => {
    if (!hasTokens(value)) return value;
    const letters = lettersOf(value as Coloured);
    const isExact = JSON.stringify(tokensIn(value.text, letters)) === JSON.stringify(value.tokens);
    return isExact ? { ...value, tokens: letters } : value;
  });
}

export function unpacked(chunk: string): unknown {
  return JSON.parse(chunk, (_, value: unknown) =>
    hasTokens(value) && typeof value.tokens === "string"
      ? { ...value, tokens: tokensIn(value.text, value.tokens) }
      : value,
  );
}
