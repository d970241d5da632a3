// The binary model format's ways to store numbers and strings.

function packed<Value>(
  values: Value[],
  width: number,
  write: (bytes: Buffer, value: Value, at: number) => void,
): Buffer {
  const bytes = Buffer.alloc(values.length * width);
  for (const [index, value] of values.entries()) write(bytes, value, index * width);
  return bytes;
}

/** All the values' first bytes, then all their second ones, and so on. */
function interleaved(bytes: Buffer, width: number): Buffer {
  const count = bytes.length / width;
  return Buffer.from(bytes.map((_, at) => bytes[(at % count) * width + Math.floor(at / count)] as number));
}

export const uint32 = (...values: number[]): Buffer =>
  packed(values, 4, (to, value, at) => to.writeUInt32LE(value, at));
export const int16s = (values: number[]): Buffer => packed(values, 2, (to, value, at) => to.writeInt16LE(value, at));
export const floats = (values: number[]): Buffer => packed(values, 4, (to, value, at) => to.writeFloatLE(value, at));
export const doubles = (values: number[]): Buffer => packed(values, 8, (to, value, at) => to.writeDoubleLE(value, at));

export function string(text: string | Buffer): Buffer {
  const bytes = Buffer.from(text);
  return Buffer.concat([uint32(bytes.length), bytes]);
}

export function uintColumn(values: number[]): Buffer {
  return interleaved(
    packed(values, 4, (to, value, at) => to.writeUInt32BE(value >>> 0, at)),
    4,
  );
}

/** The sign moves to the lowest bit, here and in the next two. */
export const intColumn = (values: number[]): Buffer => uintColumn(values.map((value) => (value << 1) ^ (value >> 31)));

export function longColumn(values: bigint[]): Buffer {
  const folded = values.map((value) => BigInt.asUintN(64, (value << 1n) ^ (BigInt.asIntN(64, value) >> 63n)));
  return interleaved(
    packed(folded, 8, (to, value, at) => to.writeBigUInt64BE(value, at)),
    8,
  );
}

export function floatColumn(values: number[]): Buffer {
  return uintColumn(
    Array.from(new Uint32Array(Float32Array.from(values).buffer), (bits) => (bits << 1) | (bits >>> 31)),
  );
}

/** Each is stored as its distance from the one before. */
export const referentColumn = (ids: number[]): Buffer => intColumn(ids.map((id, index) => id - (ids[index - 1] ?? 0)));

/** Uncompressed, which a compressed length of 0 says. */
export function chunk(name: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name.padEnd(4, "\0")), uint32(0, body.length, 0), body]);
}
