import crc32 from 'crc-32';

const SIGNATURE_LENGTH = 8;
/** A chunk's length, type and CRC. */
const CHUNK_OVERHEAD = 12;
/** Where the signature and the IHDR chunk end. */
export const HEADER_LENGTH = SIGNATURE_LENGTH + CHUNK_OVERHEAD + 13;

export function* chunksOf(png: Uint8Array): Generator<{ type: string; data: Uint8Array }> {
  const view = new DataView(png.buffer, png.byteOffset, png.byteLength);
  for (let at = SIGNATURE_LENGTH; at < png.length; at += CHUNK_OVERHEAD + view.getUint32(at)) {
    const type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    yield { type, data: png.subarray(at + 8, at + 8 + view.getUint32(at)) };
  }
}

/** A chunk that holds 32-bit `words`, and then `rest`. */
export function chunk(type: string, words: number[], rest: ArrayLike<number> = []): Uint8Array {
  const length = 4 * words.length + rest.length;
  const bytes = new Uint8Array(CHUNK_OVERHEAD + length);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, length);
  bytes.set(new TextEncoder().encode(type), 4);
  for (const [index, word] of words.entries()) view.setUint32(8 + 4 * index, word);
  bytes.set(rest, 8 + 4 * words.length);
  view.setInt32(8 + length, crc32.buf(bytes.subarray(4, 8 + length)));
  return bytes;
}

const PERCEPTUAL_INTENT = 0;

/** Tells a viewer that manages colour what the bytes mean. It goes before the pixels. */
export const srgbChunk = (): Uint8Array => chunk('sRGB', [], [PERCEPTUAL_INTENT]);
