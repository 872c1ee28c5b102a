/** Loading `grevy.wasm.xz`, once for all engines. */

import init from "../../generated/grevy.js";
import { engineOf, unpackEngine } from "../engine/unpack.ts";
import { GrevyError } from "./errors.ts";

let loading: Promise<void> | undefined;
let hasLoaded = false;

export function isLoaded(): boolean {
  return hasLoaded;
}

/** After a failure, the next call tries again. */
export function load(source: string | object | undefined): Promise<void> {
  return (loading ??= instantiate(
    source ?? new URL(/* @vite-ignore */ "./grevy.wasm.xz", import.meta.url),
  ).catch((cause: unknown) => {
    loading = undefined;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new GrevyError(`grevy.wasm.xz could not be loaded: ${reason}`, { cause });
  }));
}

async function instantiate(source: string | object): Promise<void> {
  const given = typeof source === "string" || source instanceof URL ? await read(source) : source;
  await init({ module_or_path: await compiled(given) });
  hasLoaded = true;
}

async function compiled(source: object): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return engineOf(source);
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source))
    return unpackEngine(source as BufferSource);
  throw new TypeError('"wasm" must be a URL, bytes or a WebAssembly.Module');
}

async function read(address: string | URL): Promise<ArrayBuffer | Uint8Array> {
  if (String(address).startsWith("file:")) {
    // Node's fetch reads no files. The name is in a variable so that a bundler for browsers leaves it alone.
    const name = "node:fs/promises";
    const files = (await import(
      /* @vite-ignore */ /* webpackIgnore: true */ name
    )) as typeof import("node:fs/promises");
    return files.readFile(new URL(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${String(address)}`);
  return response.arrayBuffer();
}
