import { bitmaps, glyphHeight, glyphWidth } from '../generated/font.js';

export { glyphHeight, glyphWidth };

/** A printable ASCII character's ink, from 0 to 1 a pixel, top row first. Others have none. */
export function asciiBitmap(codePoint: number): Float32Array | undefined {
  const digits = bitmaps[codePoint - 0x20];
  if (digits === undefined) return undefined;
  return Float32Array.from(digits, (digit) => Number(digit) / 9);
}
