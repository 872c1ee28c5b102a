/** grevy.js in Node: terms to and from JavaScript, and functions as predicates. */

import { expect, test } from "@playwright/test";
import fc from "fast-check";

import {
  compound,
  Compound,
  Engine,
  Float,
  LimitError,
  PrologError,
  PrologString,
  Rational,
  Variable,
} from "../dist/grevy.js";

let engine: Engine;
test.beforeEach(async () => (engine = await Engine.create()));
test.afterEach(() => engine.free());

const echo = (value) => engine.query("Out = _In", { _In: value }).first().Out;
const holds = (goal: string, values = {}) => engine.query(goal, values).succeeds();
const valueOf = (goal: string) => engine.query(goal).first().X;

test("any value comes back as it went, and is the term that its text is", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ minLength: 49 }), fc.constant("\ufeffa"));
  const { term } = fc.letrec((tie) => ({
    term: fc.oneof(
      { maxDepth: 4 },
      text.filter((name) => name !== "[]"),
      fc.maxSafeInteger(),
      fc.double({ noNaN: true, noDefaultInfinity: true }).filter((value) => !Object.is(value, -0)),
      fc.bigInt({ min: 2n ** 53n, max: 2n ** 200n }).chain((value) => fc.constantFrom(value, -value)),
      text.map((text) => new PrologString(text)),
      fc.array(tie("term"), { maxLength: 4 }),
      fc
        .tuple(
          text.filter((name) => name !== "."),
          fc.array(tie("term"), { maxLength: 3 }),
        )
        .map(([name, args]) => new Compound(name, args)),
    ),
  }));
  fc.assert(
    fc.property(term, (value) => {
      expect(echo(value)).toStrictEqual(value);
      expect(holds(`_X == ${String(compound("f", value))}`, { _X: compound("f", value) })).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("numbers, booleans and odd lists are as documented", () => {
  expect(
    holds("X == [2, 2.0, 0, 5, true, 9007199254740992.0]", { X: [2, new Float(2), -0, 5n, true, 2 ** 53] }),
  ).toBe(true);
  expect(valueOf("A is 2 ** 53 - 1, B is A + 1, X = [A, B, 2.0, '[]']")).toEqual([
    2 ** 53 - 1,
    2n ** 53n,
    2,
    [],
  ]);
  expect(echo([Infinity, NaN])).toEqual([Infinity, NaN]);
  expect(valueOf("X = [a|b]")).toEqual(compound(".", "a", "b"));
  expect(echo(compound(".", "a", ["b"]))).toEqual(["a", "b"]);
});

test("a rational number is exact, and comes back in lowest terms", () => {
  expect(valueOf("X is -1 rdiv 3 ** 50")).toStrictEqual(new Rational(-1, 3n ** 50n));
  expect(echo([new Rational(2, -6), new Rational(4, 2)])).toStrictEqual([new Rational(-1, 3), 2]);
  expect(holds("X + X =:= 1", { X: new Rational(1, 2) })).toBe(true);
  expect(String(compound("f", new Rational(1, 3)))).toBe("f(1r3)");
  expect(() => new Rational(1, 0)).toThrow(RangeError);
});

test("variables keep their identity, and those of two answers never merge", () => {
  const [one, two] = [valueOf("X = X"), valueOf("X = X")];
  const [anonymous, named] = [new Variable(), () => new Variable("V")];
  expect(holds("A == B", { A: named(), B: named() })).toBe(true);
  expect(holds("A == B", { A: anonymous, B: anonymous })).toBe(true);
  expect(holds("A == B", { A: anonymous, B: new Variable() })).toBe(false);
  expect(holds("A == B", { A: one, B: two })).toBe(false);
  const { X, Y } = engine.query("X = [Y, _, _]").first();
  expect([X[0] === Y, X[1] === X[2]]).toEqual([true, false]);
});

test("what is no term is refused, with the name of its variable", () => {
  for (const value of [
    undefined,
    null,
    [1, null],
    new Array(2),
    {},
    new Date(),
    () => 1,
    Symbol(),
    "\ud800",
  ]) {
    expect(() => holds("_ = Fine-Wrong", { Fine: 1, Wrong: value })).toThrow(
      /^the value of Wrong (is|holds) /,
    );
  }
  expect(() => echo(new Array(2 ** 31))).toThrow(RangeError);
  expect(() => echo(1n << (1n << 24n))).toThrow(RangeError);
});

test("a term a million deep, and a list a million long, go both ways", () => {
  let deep = "z";
  for (let level = 0; level < 500_000; level++) deep = [compound("s", deep)];
  let [back, depth] = [echo(deep), 0];
  for (; back !== "z"; depth++) back = Array.isArray(back) ? back[0] : back.args[0];
  expect(depth).toBe(1_000_000);
  const list = valueOf("numlist(1, 1000000, X)");
  expect([list.length, list.at(-1), holds("numlist(1, 1000000, _X)", { _X: list })]).toEqual([
    1e6,
    1e6,
    true,
  ]);
});

test("shared parts stay shared, and cycles stay cycles", () => {
  let shared = compound("leaf", "x".repeat(1 << 20), 7n ** 100_000n);
  const leaves = new Array(100_000).fill(shared.args).flat();
  expect(echo(leaves).length).toBe(200_000);
  for (let level = 0; level < 100; level++) shared = compound("f", shared, shared);
  const back = echo(shared);
  expect([back.args[0] === back.args[1], String(back)]).toEqual([true, "f(...)"]);

  const cycle = ["a"];
  cycle.push(cycle);
  expect(holds("Y = [a, Y], Y == X", { X: cycle })).toBe(true);
  const [term, list] = [valueOf("X = f(X)"), valueOf("X = [a|X]")];
  expect([term.args[0] === term, list.name, list.args[1] === list]).toEqual([true, ".", true]);
});

test("lists that share their tails are refused when they would be vast as arrays", () => {
  engine.consult("tails([], []). tails(L, [L|Ls]) :- L = [_|T], tails(T, Ls).");
  expect(valueOf("tails([a, b], X)")).toEqual([["a", "b"], ["b"]]);
  expect(() => valueOf("numlist(1, 100000, _L), tails(_L, X)")).toThrow(LimitError);
});

test("a function is a test, a function or a relation, and costs one inference", () => {
  engine.register("even", (n) => n % 2 === 0, { outputs: 0 });
  engine.register("age", (name) => new Map([["ann", 31]]).get(name));
  engine.register("swap", (a, b) => [b, a], { outputs: 2 });
  engine.register("sum", (...terms) => terms.reduce((a, b) => a + b), { inputs: 8 });
  expect(holds("even(2), \\+ even(3), age(ann, 31), \\+ age(bob, _), sum(1, 2, 3, 4, 5, 6, 7, 8, 36)")).toBe(
    true,
  );
  expect(holds("swap(f(X), Y, A, B), A == Y, B == f(X), call_cleanup(even(2), Det = yes), Det == yes")).toBe(
    true,
  );
  const query = engine.query("age(ann, _)");
  query.all();
  expect(query.inferences).toBe(1);
  expect(() => engine.register("atom_length", (text) => text)).toThrow(PrologError);
  const clone = engine.clone();
  engine.register("age", (name) => name);
  expect([valueOf("age(ann, X)"), clone.query("age(ann, X)").first().X]).toEqual(["ann", 31]);
});

test("a generator is lazy, and is closed by a cut, an error or the end of the query", () => {
  const log = [];
  engine.register("count", function* (name) {
    try {
      for (let n = 1; ; n++) yield n;
    } finally {
      log.push(name);
    }
  });
  expect(valueOf("count(cut, X), X > 2, !")).toBe(3);
  expect(() => holds("count(error, _), throw(up)")).toThrow(PrologError);
  engine.query("count(abandoned, _)").next();
  engine.query("count(freed, _)").next();
  engine.free();
  expect(log).toEqual(["cut", "error", "abandoned", "freed"]);
});

test("what a function throws can be caught in Prolog, or else is the cause", () => {
  const cause = new RangeError("too far");
  const functions = {
    ball: () => {
      throw new PrologError(compound("my", 1));
    },
    exception: () => {
      throw cause;
    },
    unprintable: () => {
      throw Object.create(null);
    },
    wrong: () => ({}),
    waits: () => Promise.reject(new Error("later")),
    overflows: function again() {
      return [again()];
    },
  };
  for (const [name, run] of Object.entries(functions)) engine.register(name, run);
  const caught = (name: string) =>
    valueOf(`catch(${name}(_), error(javascript_error(_N, _M), _), X = [_N, _M])`);
  expect(valueOf("catch(ball(_), my(X), true)")).toBe(1);
  expect(caught("exception")).toEqual(["RangeError", "too far"]);
  expect(caught("unprintable")).toEqual(["Error", "no message"]);
  expect(caught("wrong")[1]).toContain("the result of wrong/1 is a JavaScript Object");
  expect(caught("waits")[1]).toContain("cannot wait");
  expect(caught("overflows")[0]).toBe("RangeError");
  expect(() => holds("exception(_)")).toThrow(
    expect.objectContaining({ cause, message: expect.stringContaining("too far") }),
  );
  expect(() => holds("catch(exception(_), _, throw(other))")).toThrow(expect.not.objectContaining({ cause }));
});

test("a function can use another engine and its own files, but cannot enter its own engine", async () => {
  const other = await Engine.create();
  other.register("double", (n) => 2 * n);
  engine.register("ask", (n) => other.query("double(N, X)", { N: n }).first().X);
  engine.register("save", (text) => engine.writeFile("saved", text), { outputs: 0 });
  expect([valueOf("ask(2, Y), ask(Y, X), save(done)"), engine.readFile("saved")]).toEqual([8, "done"]);

  let query;
  for (const enter of [
    () => holds("true"),
    () => query.next(),
    () => query.close(),
    () => engine.free(),
    () => engine.assert("a"),
  ]) {
    engine.register("enter", enter);
    query = engine.query("member(N, [1, 2]), catch(enter(_), error(javascript_error(Name, _), _), true)");
    expect(query.all()).toEqual([1, 2].map((N) => ({ N, Name: "StateError" })));
  }
});

test("products and shifts are exact on both sides of the largest small integer", () => {
  engine.consult("times(A, B, X) :- X is A * B.  shifted(A, B, X) :- X is A << B.");
  const result = (goal: string, _A: bigint, _B: bigint) => BigInt(engine.query(goal, { _A, _B }).first().X);
  const around = (bits: bigint) => [2n ** bits - 1n, 2n ** bits, -(2n ** bits), 1n - 2n ** bits];
  for (let bits = 0n; bits <= 60n; bits++) {
    for (const left of around(bits)) {
      for (const otherBits of [58n, 59n, 60n, 61n].map((all) => all - bits).filter((rest) => rest >= 0n)) {
        expect(result("shifted(_A, _B, X)", left, otherBits)).toBe(left << otherBits);
        for (const right of around(otherBits))
          expect(result("times(_A, _B, X)", left, right)).toBe(left * right);
      }
    }
  }
});
