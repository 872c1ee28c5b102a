/** Makes a WebAssembly module of `grevy.wasm.xz`. */

import { XzReadableStream } from "xz-decompress";

import { carriedBy } from "./streams.ts";

export async function unpackEngine(packed: BufferSource): Promise<WebAssembly.Module> {
  const unpacked = new XzReadableStream(new Blob([packed]).stream());
  const bytes = await new Response(unpacked).arrayBuffer().catch((cause: unknown) => {
    throw new Error("it is damaged, cut short or not packed with xz", { cause });
  });
  return engineOf(await WebAssembly.compile(bytes));
}

/** The engine that a module carries in streams, or else that module itself. */
export async function engineOf(module: WebAssembly.Module): Promise<WebAssembly.Module> {
  const bytes = carriedBy(module);
  return bytes ? await WebAssembly.compile(bytes) : module;
}
