/** What a visitor downloads. */

import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";
import xz from "xz-decompress";

import { WASM_PATH } from "../scripts/wasm-file.ts";
import { carriedBy } from "../src/engine/streams.ts";

function siteFiles() {
  const entries = readdirSync("dist", { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

test("the whole site is at most 2 MB gzipped", () => {
  const bytes = siteFiles().reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  console.log(`${bytes} bytes gzipped`);
  expect(bytes).toBeLessThanOrEqual(2_000_000);
});

test("the packed engine gives back the one that was built, byte for byte", async () => {
  const packed = new Blob([readFileSync("dist/grevy.wasm.xz")]);
  const carrier = await new Response(new xz.XzReadableStream(packed.stream())).arrayBuffer();
  const bytes = carriedBy(await WebAssembly.compile(carrier));
  expect(bytes && readFileSync(WASM_PATH).equals(bytes)).toBe(true);
});

test("the site names no folder of the machine that built it", () => {
  const folders = [join(homedir(), ".cargo"), process.cwd()];
  const telling = siteFiles().filter((file) => folders.some((folder) => readFileSync(file).includes(folder)));
  expect(telling).toEqual([]);
});
