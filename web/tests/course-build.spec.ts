/** The build of a course, without a browser: what it makes of a teacher's files, and what it refuses. */

import { readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";
import fc from "fast-check";

import { coloured } from "../scripts/course/engine.ts";
import { type Course, readCourse } from "../scripts/course/folder.ts";
import { identities } from "../scripts/course/identity.ts";
import { looksLikeMark } from "../scripts/course/secrets.ts";
import { assembled, edited } from "../src/course/assembly.ts";
import { packed, unpacked } from "../src/course/packing.ts";
import { EXERCISE, type Files, folderOf } from "./course-folder.ts";

const LESSON =
  "% order: 1\n% exercises: twice\n/*\n# Café\n\nSome prose.\n*/\n\nlikes(zoë, tea).\n\n% Who?\n?- likes(Who, tea).\n%@ Who = zoë.\n";

function read(files: Files): Course {
  return readCourse(folderOf(files), (warning) => {
    throw new Error(warning);
  });
}

function code({ lessons }: Course) {
  return lessons[0].blocks.filter((block) => block.kind !== "prose");
}

function proseOf(markdown: string, files: Files = {}): string {
  return JSON.stringify(read({ "a.pl": `/*\n# Title\n\n${markdown}\n*/\n`, ...files }).lessons[0].blocks);
}

test("a lesson and an exercise come out of their chunks as they went in", () => {
  const lesson = `${LESSON}\n% "tokens"\npair([(a, '🦓')], {b}).\n`;
  const { lessons, exercises } = read({ "a.pl": lesson, "exercises/twice.pl": EXERCISE });
  const pages = [...lessons, ...exercises];
  expect(pages).toHaveLength(2);
  for (const page of pages) expect(unpacked(packed(page))).toEqual(page);
});

test("the tokens of ordinary code are packed as letters, and any tokens come back as they were", () => {
  const [lesson] = read({ "a.pl": LESSON }).lessons;
  const holding = (text: string) => ({ ...lesson, blocks: [{ kind: "clauses", ...coloured(text) }] });
  expect(packed(holding("go([X|_], 'a b') :- X =< 1.5."))).toContain('"tokens":"hppvpvppq4ps2vs2n3e"');
  const pieces = fc.constantFrom(..."a X 1 0' é 🦓 ( ) [ ] { } , . :- ' % /* */".split(" "), " ", "\n");
  const holds = (parts: string[]) => {
    const page = holding(parts.join(""));
    expect(unpacked(packed(page))).toEqual(page);
  };
  fc.assert(fc.property(fc.array(pieces, { maxLength: 30, size: "max" }), holds), { seed: 1, numRuns: 500 });
});

test.describe("secrets", () => {
  for (const path of ["exercises/twice.pl", "twice.pl"]) {
    test(`an exercise in ${path} is published as its handout`, () => {
      const course = read({ "one.pl": LESSON, [path]: EXERCISE });
      expect(JSON.stringify(course)).not.toMatch(/hush/i);
      expect(course.contents.lessons).toMatchObject([{ name: "one", exercises: [{ title: "Twice" }] }]);
      expect(course.exercises).toMatchObject([
        {
          define: ["twice/2"],
          given: { text: "sample(4)." },
          checks: [{ text: "sample(_N), twice(_N, M).", expected: "M = 8.", budget: 20 }],
          hiddenChecks: 0,
          modelAnswer: null,
        },
      ]);
    });
  }

  test("a homework keeps its parts and points, and not its checker", () => {
    const homework = readFileSync(new URL("../../tests/homework/homework.pl", import.meta.url));
    const { exercises } = read({ "one.pl": "% exercises: homework\n", "exercises/homework.pl": homework });
    expect(JSON.stringify(exercises)).not.toMatch(/hush|is_set/i);
    expect(exercises[0].given?.text).not.toContain("%");
    expect(exercises[0].checks.map(({ part }) => part)).toEqual([0, 0, 1, 1, 1, 2, 2]);
    expect(exercises[0].parts).toEqual([
      { name: "lists", points: 4, define: ["backwards/2"], without: ["reverse/2"], only: [] },
      { name: "numbers", points: 6, define: ["mean/2", "fib/2"], without: [], only: [] },
      { name: "routes", points: 5, define: ["route/3"], without: [], only: ["member/2", "memberchk/2"] },
    ]);
  });

  test("files that no lesson reads are left out", () => {
    const others = [
      "solutions/twice.pl",
      "exercises/twice.pl~",
      "exercises/.twice.pl",
      "._one.pl",
      "answers.pl",
      "marks.csv",
      "README.md",
    ];
    const files = Object.fromEntries(others.map((name) => [name, "hush."]));
    const course = read({ "one.pl": LESSON, "exercises/twice.pl": EXERCISE, ...files });
    expect(JSON.stringify(course)).not.toMatch(/hush/i);
    expect(course.leftOut.sort()).toEqual(["answers.pl", "solutions/twice.pl"]);
  });

  test("a teacher's exercise takes the place of the built-in one of its name", () => {
    const { exercises } = read({ "one.pl": "% exercises: twice, last\n", "exercises/twice.pl": EXERCISE });
    expect(exercises.map(({ name, modelAnswer }) => [name, modelAnswer !== null])).toEqual([
      ["twice", false],
      ["last", true],
    ]);
  });

  const misspelt = [
    "% begin secrets",
    "% begin-secret",
    "% start secret",
    "% begin secert",
    "% BEGIN_SECRET",
    "%beginsecret",
    "% bgein secret",
    "% begin secret queries",
    "% secret",
    "% secret begin",
    "/* begin secret */",
    "ok. % begin secret",
    "% begin hidden",
    "% --- begin secret ---",
  ];
  for (const mark of misspelt) {
    test(`"${mark}" is refused`, () => {
      const text = `${EXERCISE}${mark}\n?- twice(1, Hush).\n`;
      expect(() => read({ "exercises/twice.pl": text })).toThrow(
        /mark of a secret[^]*exercises\/twice\.pl:22\b/,
      );
    });
  }

  test("ordinary talk of secrets is no mark", () => {
    const lines = [
      "% The secret code.",
      "% Start a draft.",
      "% secret(42).",
      "secret(1).",
      "% Start the second list.",
      "The secret",
      "% End of the answer list.",
      "% Secret Santa",
      "% Open the socket.",
      "% begin select",
    ];
    expect(lines.filter(looksLikeMark)).toEqual([]);
  });

  const leaks: [string, Files, RegExp][] = [
    ["marks in a lesson", { "one.pl": "?- true.\n% begin secret\nhush.\n% end secret\n" }, /one\.pl:2\n/],
    [
      "marks in prose",
      { "exercises/twice.pl": `${EXERCISE}/*\n% begin secret\nhush\n% end secret\n*/\n` },
      /twice\.pl:23\n/,
    ],
    ["a misspelt define", { "twice.pl": EXERCISE.replace("define", "defnie") }, /twice\.pl:11\n/],
    [
      "an answer outside the marks",
      { "exercises/twice.pl": EXERCISE.replaceAll(/% (begin|end) secret/g, "") },
      /twice\.pl/,
    ],
    [
      "a secret query's answer outside the marks",
      { "exercises/twice.pl": `${EXERCISE}%@ Hush = 42.\n` },
      /twice\.pl:22\n/,
    ],
    ["a secret that never ends", { "exercises/twice.pl": `${EXERCISE}% begin secret\n` }, /twice\.pl:22/],
    [
      "a lesson that consults an exercise",
      { "one.pl": "?- true.\n:- consult('exercises/twice').\n", "exercises/twice.pl": EXERCISE },
      /one\.pl:2\n/,
    ],
    [
      "marks in a file that a lesson reads",
      {
        "one.pl": ":- consult('data/d').\n?- true.\n",
        "data/d.pl": "\n% begin secret\nhush.\n% end secret\n",
      },
      /d\.pl:2\n/,
    ],
  ];
  for (const [name, files, place] of leaks) {
    test(`the build refuses ${name}`, () => expect(() => read(files)).toThrow(place));
  }
});

test.describe("folders", () => {
  test("lessons go by their order, then by name, and need no title", () => {
    const { contents } = read({
      "week 10.pl": "?- true.\n",
      "week 2.pl": "/* Only prose. */\n",
      "z #1 100%.pl": "% order: 1\n/* # First */\n",
      "empty.pl": "",
      "exercises/twice.pl": EXERCISE,
    });
    expect(contents.lessons.map(({ title }) => title)).toEqual(["First", "week 2", "week 10"]);
    expect(contents.otherExercises).toEqual([{ name: "twice", title: "Twice" }]);
  });

  test("lessons may lie in a folder of their own, beside the exercises", () => {
    const { contents } = read({ "lessons/one.pl": LESSON, "exercises/twice.pl": EXERCISE });
    expect(contents.lessons).toMatchObject([{ name: "one", exercises: [{ title: "Twice" }] }]);
  });

  test("the files that a lesson reads come with it, and are no lessons", () => {
    const { lessons } = read({
      "one.pl":
        "/* # One */\n:- [family].\n?- read_file_to_string('data/word.txt', S, []), parent(X, _).\n%@ S = \"gull\",\n%@ X = ann.\n",
      "family.pl": ":- ensure_loaded(data/more).\n",
      "data/more.pl": "parent(ann, bo).\n",
      "data/word.txt": "gull",
      "data/unread.txt": "",
    });
    expect(lessons.map(({ name }) => name)).toEqual(["one"]);
    expect(lessons[0].data.map(({ name }) => name).sort()).toEqual([
      "data/more.pl",
      "data/word.txt",
      "family.pl",
    ]);
  });

  const savings: Record<string, (text: string) => string | Uint8Array> = {
    "a byte-order mark": (text) => `\ufeff${text}`,
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    CR: (text) => text.replaceAll("\n", "\r"),
    "UTF-16": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    "no last newline": (text) => text.trimEnd(),
  };
  for (const [name, save] of Object.entries(savings)) {
    test(`files saved with ${name} give the same course`, () => {
      const clean = read({ "one.pl": LESSON, "exercises/twice.pl": EXERCISE });
      expect(read({ "one.pl": save(LESSON), "exercises/twice.pl": save(EXERCISE) })).toEqual(clean);
    });
  }

  const faults: [string, Files, RegExp][] = [
    ["no Prolog", { "notes.txt": "" }, /no lesson and no exercise/],
    ["a syntax error", { "one.pl": "/* # One */\n\nlikes(ann tea).\n" }, /one\.pl:3/],
    [
      "an unknown exercise",
      { "one.pl": "% order: 1\n% exercises: nowhere\n" },
      /no exercise nowhere\n.*one\.pl:2/,
    ],
    [
      "a secret define",
      {
        "exercises/twice.pl": EXERCISE.replace("% define: twice/2\n", "").replace(
          "% A hush caption.",
          "% define: twice/2",
        ),
      },
      /what to define[^]*twice\.pl:18/,
    ],
    [
      "an exercise with only secret queries",
      { "exercises/twice.pl": EXERCISE.replace(/% budget.*\n.*\n/, "") },
      /warning: every query is secret/,
    ],
    [
      "a check that needs a secret clause",
      { "exercises/twice.pl": `${EXERCISE}% begin secret\nhelper.\n% end secret\n?- helper.\n` },
      /twice\.pl/,
    ],
    ["an order that is no number", { "one.pl": "% order: first\n" }, /one\.pl:1/],
    ["a missing file", { "one.pl": "?- true.\n:- consult(nowhere).\n" }, /nowhere[^]*one\.pl:2/],
    [
      "a missing picture",
      { "one.pl": "/*\n# One\n![A map](map.png)\n*/\n" },
      /no picture map\.png\n.*one\.pl:3/,
    ],
    ["an undeclared encoding", { "one.pl": Buffer.from("a.\ncafé.\n", "latin1") }, /one\.pl:2/],
    ["one name twice", { "twice.pl": EXERCISE, "exercises/twice.pl": EXERCISE }, /same name/],
    ["a huge file", { "one.pl": "a.\n".repeat(400_000) }, /larger than 1 MiB/],
    [
      "a wrong recorded answer",
      { "one.pl": "a(1).\n?- a(X).\n%@ X = 2.\n" },
      /warning[^]*one\.pl:2[^]*X = 1/,
    ],
  ];
  for (const [name, files, report] of faults) {
    test(`${name} is reported`, () => expect(() => read(files)).toThrow(report));
  }
});

test.describe("lessons", () => {
  test("a comment in a clause, or on its line, stays with it", () => {
    const text = "a :-\n/* why */\n    b.\n\n/* and */ b.\n?- a. % A remark.\n%@ true.\n";
    expect(code(read({ "one.pl": text }))).toMatchObject([
      { text: "a :-\n/* why */\n    b.\n\n/* and */ b.", line: 1 },
      { text: "a.", caption: "A remark.", line: 6 },
    ]);
  });

  test("a use_rendering directive is set apart, and every line keeps its number", () => {
    const text =
      "a.\n\n% Draw.\n:- use_rendering(chess).\n\n\nb.\n\n:- use_rendering(table).\nc.\n/* Prose. */\n";
    expect(code(read({ "one.pl": text }))).toMatchObject([
      { text: "a.", line: 1, isRendering: false },
      { text: "% Draw.\n:- use_rendering(chess).", line: 3, isRendering: true },
      { text: "b.\n\n:- use_rendering(table).\nc.", line: 7, isRendering: false },
    ]);
  });

  test("queries are replayed only if one leaves something behind", () => {
    const replays = (text: string) => read({ "one.pl": text }).lessons[0].replays;
    expect(replays("a(1).\n?- a(X).\n?- a(1).\n")).toBe(false);
    expect(replays("?- nb_setval(n, 1).\n?- nb_getval(n, N).\n")).toBe(true);
    expect(replays("?- true.\n?- assertz(seen(1)).\n")).toBe(true);
  });

  test("a comment's margin is no part of its prose", () => {
    const proseIn = (text: string) => read({ "a.pl": text }).lessons[0].blocks;
    const clean = proseIn("/*\n# Title\n\nSome\nprose.\n*/\n");
    expect(proseIn("/**\n * # Title\n *\n * Some\n * prose.\n */\n")).toEqual(clean);
    expect(proseIn("/*\n    # Title\n\n    Some\n    prose.\n*/\n")).toEqual(clean);
  });

  test("Prolog in prose survives Markdown", () => {
    expect(proseOf("A*A + B*B, and \\+ or \\= too, *but* not \\*this.")).toMatch(
      /"A","\*A \+ B\*","B, and \\\\\+ or \\\\= too, ",.*"em".*" not \*this\."/,
    );
    expect(proseOf("```\n# no heading\n```")).toContain('"text":"# no heading"');
  });

  test("only whole queries in prose can be run", () => {
    const goals = proseOf("`a(X).` `?- b.` `c(X)` `d :- e.` `family.pl` `.` `f. g.` `'é' = X.`").match(
      /"query":"[^"]*"/g,
    );
    expect(goals).toEqual(['"query":"a(X)."', '"query":"b."', `"query":"'é' = X."`]);
  });

  test("links lead only to the web and to the course, and pictures come only from its folder", () => {
    const markdown =
      "[a](javascript:alert(1)) [b]( JavaScript:x) <data:text/html,x> [c](//example.org) [d](https://example.org/) " +
      "[e](b%20c.pl#rules) ![f](https://example.org/f.png) ![g](g.svg) ![h](//example.org/h.png) [i][r]\n\n[r]: vbscript:x";
    const prose = proseOf(markdown, { "b c.pl": "?- true.", "g.svg": "<svg/>" });
    expect(
      [...prose.matchAll(/"kind":"(\w+)","address":"([^"]*)"/g)].map(
        ([, kind, address]) => `${kind} ${address}`,
      ),
    ).toEqual([
      "link https://example.org/",
      "link #/lesson/b%20c/rules",
      "link https://example.org/f.png",
      `image data:image/svg+xml;base64,${btoa("<svg/>")}`,
    ]);
  });
});

test.describe("edits", () => {
  const idsOf = (texts: string[]) =>
    identities(texts.map((text) => ({ kind: "query", section: "", ...coloured(text) })));
  const blocks = fc.array(fc.constantFrom("a.", "b.", "c(X).", "d :- e.", "% f"), { maxLength: 8 });

  test("the names of blocks are those under which edits have been saved", () => {
    expect(idsOf(["parent(ivo, Child).", "a.", "a."])).toEqual([
      "query-f7aac3a8d5",
      "query-089ba3731d",
      "query-90c9c5790c",
    ]);
    expect(idsOf(["parent( ivo,\n Child ). % Who?"])).toEqual(idsOf(["parent(ivo, Child)."]));
  });

  test("a name belongs to one block, and in another version to a block that says the same", () => {
    const holds = (one: string[], other: string[]) => {
      const [ids, otherIds] = [idsOf(one), idsOf(other)];
      expect(new Set(ids).size).toBe(one.length);
      const isSingle = (text: string, all: string[]) => all.filter((it) => it === text).length === 1;
      one.forEach((text, at) => {
        if (isSingle(text, one) && isSingle(text, other)) expect(otherIds).toContain(ids[at]);
        if (otherIds.includes(ids[at])) expect(other[otherIds.indexOf(ids[at])]).toBe(text);
      });
    };
    fc.assert(fc.property(blocks, blocks, holds), { seed: 1 });
  });

  test("each block is at the line that its editor shows, however the others are edited", () => {
    const text = fc
      .array(fc.constantFrom("", "a.", "b."), { minLength: 1, maxLength: 4 })
      .map((lines) => lines.join("\n"));
    const holds = (rows: [string, string, number][]) => {
      let line = 1;
      const pieces = rows.map(([text, edit, gap]) => {
        const piece = { kind: "clauses" as const, text, edit, line: line + gap };
        line = piece.line + text.split("\n").length - 1;
        return piece;
      });
      const placed = edited(pieces, ({ edit }) => edit);
      const lines = assembled(placed).split("\n");
      for (const { line, edit } of placed)
        expect(
          lines
            .slice(line - 1)
            .join("\n")
            .startsWith(`${edit}\n`),
        ).toBe(true);
    };
    fc.assert(fc.property(fc.array(fc.tuple(text, text, fc.nat(3))), holds), { seed: 1 });
  });
});
