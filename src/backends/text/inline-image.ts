import { toBase64 } from '@exodus/bytes/base64.js';
import type { GraphicsProtocol, TextSize } from '../ascii-options.js';
import { type Picture, toPng } from '../png.js';

/** The most base64 that kitty takes in one escape code. */
const KITTY_CHUNK = 4096;

/**
 * The escape codes that show a picture stretched over a block of cells at the cursor.
 * In kitty, a picture with an `id` replaces the last with that id, lies under text and leaves the cursor alone.
 */
export function inlineImage(
  picture: Picture,
  protocol: GraphicsProtocol,
  { columns, rows }: TextSize,
  id?: number,
): string {
  const png = toPng(picture);
  const base64 = toBase64(png);
  if (protocol === 'iterm2') {
    return `\x1b]1337;File=inline=1;size=${png.length};width=${columns};height=${rows};preserveAspectRatio=0:${base64}\x07`;
  }
  // Transmit and show (a) a PNG (f), with no reply (q).
  const keys = `a=T,f=100,q=2,c=${columns},r=${rows},${id ? `i=${id},p=1,z=-1,C=1,` : ''}`;
  let codes = '';
  for (let start = 0; start < base64.length; start += KITTY_CHUNK) {
    const end = start + KITTY_CHUNK;
    codes += `\x1b_G${start === 0 ? keys : ''}m=${end < base64.length ? 1 : 0};${base64.slice(start, end)}\x1b\\`;
  }
  return codes;
}
