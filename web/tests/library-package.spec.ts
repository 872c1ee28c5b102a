/** grevy.js as people get it: installed from its package, under TypeScript, in a page and in a worker. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect, test } from "./fixtures.ts";

const web = join(import.meta.dirname, "..");
let project: string;

const run = (command: string, args: string[], cwd = project) =>
  execFileSync(command, args, {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, FORCE_COLOR: "0" },
  });

function runScript(text: string, ...options: string[]): string {
  writeFileSync(join(project, "script.js"), text);
  return run(process.execPath, [...options, "script.js"]);
}

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "grevy-package-"));
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const tarball = run("npm", ["pack", "--silent", "--pack-destination", project], join(web, "dist")).trim();
  run("npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("the package has the library and nothing of the site", () => {
  expect(readdirSync(join(project, "node_modules/grevy")).sort().join(" ")).toBe(
    "LICENSE-APACHE LICENSE-MIT README.md grevy.d.ts grevy.js grevy.wasm.xz package.json",
  );
});

for (const page of ["../docs/javascript.md", "dist/README.md"]) {
  test(`the examples of ${page} print what they say`, () => {
    const blocks = [...readFileSync(join(web, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
    const script = blocks.map(([, block]) => block).join("");
    const said = [...script.matchAll(/^\/\/ (.*\n)/gm)].map(([, line]) => line).join("");
    expect(said).not.toBe("");
    expect(runScript(script)).toBe(said);
  });
}

test("strict TypeScript compiles against it, with neither the DOM's types nor Node's", () => {
  writeFileSync(
    join(project, "use.ts"),
    `import { compound, Compound, Engine, LimitError, PrologError, type Value } from "grevy";
    using engine = await Engine.create({ limits: { time: 100 }, output: (text) => text.length });
    const line: number | undefined = engine.consult("p(1).")[0]?.line;
    for (const { X } of engine.query("p(X)", { X: [1n, true, compound("f", "a")] })) {
      const parts: readonly Value[] = X instanceof Compound ? X.args : [];
      engine.assert("q(X)", { X: parts });
    }
    for await (const { N } of engine.query<{ N: number }>("p(N)")) N.toFixed(line);
    engine.register("shout", (text: string) => text.toUpperCase());
    engine.register("log", () => {}, { outputs: 0 });
    engine.register("each", function* (items: Value[]) { yield* items; });
    try { throw new PrologError(compound("my", true)); } catch (error) {
      if (error instanceof LimitError) error.limit satisfies "inferences" | "time" | "memory";
    }
    // @ts-expect-error
    engine.query("p(X)", { X: null });
    // @ts-expect-error
    engine.query("p(X)", { X: { name: "X" } });
    // @ts-expect-error
    engine.query("p(X)").first().X;
    // @ts-expect-error
    engine.register("later", async () => 1);`,
  );
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const options = "--strict --noEmit --module nodenext --target es2022 --lib es2022 use.ts";
  expect(run(process.execPath, [tsc, ...options.split(" ")])).toBe("");
});

test("memory stays level over many queries, and over many engines that are freed or dropped", () => {
  const grown = runScript(
    `import { Engine } from "grevy";
    let memory;
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const result = await instantiate(...args);
      if (result.exports?.rawengine_new) ({ memory } = result.exports);
      return result;
    };
    async function round(count, isFreed) {
      const engine = await Engine.create();
      engine.register("each", function* (items) { yield* items; yield engine.listFiles(); });
      engine.writeFile("ballast", new Uint8Array(1 << 20));
      for (let n = 0; n < count; n++) {
        engine.query("each(Items, X)", { Items: ["atom " + n + "x".repeat(2500), n] }).next();
        try { engine.query("throw(X)", { X: [n + "y".repeat(2500)] }).first(); } catch {}
      }
      if (isFreed) engine.free();
    }
    async function growth(work) {
      const sizes = [];
      for (const scale of [1, 4]) {
        await work(scale);
        gc();
        sizes.push(memory.buffer.byteLength + process.memoryUsage().heapUsed);
      }
      return Math.round((sizes[1] - sizes[0]) / 2 ** 20);
    }
    const engines = (isFreed) => async (scale) => {
      for (let n = 0; n < 8 * scale; n++) {
        await round(1, isFreed);
        if (isFreed) continue;
        gc();
        await new Promise((resolve) => setTimeout(resolve));
      }
    };
    const works = [(scale) => round(2000 * scale, true), engines(true), engines(false)];
    for (const work of works) console.log(await growth(work));`,
    "--expose-gc",
  );
  // In MiB. A leak would be at least 20.
  expect(
    grown
      .trim()
      .split("\n")
      .map((size) => Number(size) < 8),
    grown,
  ).toEqual([true, true, true]);
});

test("a wasm that cannot be loaded is reported, and another can then be given", () => {
  const printed = runScript(
    `import { readFileSync } from "node:fs";
    import { Engine } from "grevy";
    await Engine.create({ wasm: new Uint8Array(9) }).catch((error) => console.log(error.message));
    const engine = await Engine.create({ wasm: readFileSync(new URL(import.meta.resolve("grevy/grevy.wasm.xz"))) });
    engine.query("write(a), nl, write(b)").first();`,
  );
  expect(printed).toMatch(/^grevy\.wasm\.xz could not be loaded: it is damaged.*\na\nb\n$/);
});

for (const [what, bytes] of [
  [
    "the packed file",
    `await new Response(new xz.XzReadableStream(new Blob([packed]).stream())).arrayBuffer()`,
  ],
  ["the plain engine", `readFileSync(${JSON.stringify(join(web, "generated/grevy_bg.wasm"))})`],
] as const) {
  test(`a module that was compiled from ${what} can be given`, () => {
    const printed = runScript(
      `import { readFileSync } from "node:fs";
      import { createRequire } from "node:module";
      import { Engine } from "grevy";
      const xz = createRequire(${JSON.stringify(import.meta.url)})("xz-decompress");
      const packed = readFileSync(new URL(import.meta.resolve("grevy/grevy.wasm.xz")));
      const engine = await Engine.create({ wasm: await WebAssembly.compile(${bytes}) });
      console.log(engine.query("X is 6 * 7").first().X);`,
    );
    expect(printed).toBe("42\n");
  });
}

test("it runs in a page and in a worker", async ({ page, context, baseURL }) => {
  const script = `import { Engine } from "./grevy.js";
    const engine = await Engine.create();
    engine.consult("parent(tom, bob).");
    for await (const { Child } of engine.query("parent(Who, Child)", { Who: "tom" })) postMessage(Child);`;
  await context.route("**/example.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: script }),
  );
  await context.route("**/example.html", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("example.html");
  const heard = await page.evaluate(async (address) => {
    const message = (target) => new Promise((resolve) => (target.onmessage = ({ data }) => resolve(data)));
    return Promise.all([
      message(window),
      message(new Worker(address, { type: "module" })),
      void (await import(address)),
    ]);
  }, `${baseURL}example.js`);
  expect(heard.slice(0, 2)).toEqual(["bob", "bob"]);
});
