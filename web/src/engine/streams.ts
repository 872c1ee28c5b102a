/** Joins the streams that `web/bindgen/src/streams.rs` has dealt the engine into. */

/** What follows an opcode. These are the numbers of `Operands` there. */
const NUMBER = 1;
const LOCAL = 2;
const LABEL = 3;
const ADDRESS = 4;
/** In LEB128, the mark of a byte that is not a number's last. */
const MORE = 0x80;

/** The bytes of the engine, if this module carries its streams. */
export function carriedBy(module: WebAssembly.Module): Uint8Array<ArrayBuffer> | undefined {
  const sections = WebAssembly.Module.customSections(module, "grevy").map((it) => new Uint8Array(it));
  const [operands, opcodes, locals, offsets, labels, data] = sections;
  if (!(operands && opcodes && locals && offsets && labels && data)) return undefined;

  const bytes = new Uint8Array(opcodes.length + locals.length + offsets.length + labels.length + data.length);
  bytes.set(data, bytes.length - data.length);
  for (let end = 0, opcode = 0, local = 0, offset = 0, label = 0; opcode < opcodes.length;) {
    const kind = operands[(bytes[end++] = opcodes[opcode++] ?? 0)];
    if (kind === LOCAL) {
      while ((bytes[end++] = locals[local++] ?? 0) & MORE);
    } else if (kind === LABEL) {
      while ((bytes[end++] = labels[label++] ?? 0) & MORE);
    } else if (kind === NUMBER || kind === ADDRESS) {
      while ((bytes[end++] = opcodes[opcode++] ?? 0) & MORE);
      if (kind === ADDRESS) while ((bytes[end++] = offsets[offset++] ?? 0) & MORE);
    }
  }
  return bytes;
}
