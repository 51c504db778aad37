import { toBase64 } from '@exodus/bytes/base64.js';
import type { TextSize } from '../ascii-options.js';
import { type Picture, toPng } from '../png.js';

/** The most base64 that kitty takes in one escape code. */
const KITTY_CHUNK = 4096;
/** iTerm2 drops an escape code of over 1 MiB. This many bytes, as base64, leave room for the keys. */
const ITERM2_BYTES = (3 / 4) * ((1 << 20) - 256);

/**
 * The escape codes that show a picture stretched over a block of cells at the cursor.
 * In kitty, a picture with an `id` replaces the last with that id, lies under text and leaves the cursor alone.
 */
export function inlineImage(
  picture: Picture,
  protocol: 'kitty' | 'iterm2',
  { columns, rows }: TextSize,
  id?: number,
): string {
  const png = pngWithin(picture, protocol === 'iterm2' ? ITERM2_BYTES : Infinity);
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

/** Noise doesn't compress, so a noisy picture may have to shrink. The terminal stretches it over the same cells. */
function pngWithin(picture: Picture, maxBytes: number): Uint8Array {
  let png = toPng(picture);
  for (let scale = 1; png.length > maxBytes;) {
    scale *= 0.98 * Math.sqrt(maxBytes / png.length);
    png = toPng(shrink(picture, scale));
  }
  return png;
}

/** By nearest neighbours. */
function shrink(picture: Picture, scale: number): Picture {
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const data = new Uint8Array(4 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    const row = picture.width * Math.floor(((y + 0.5) * picture.height) / height);
    for (let x = 0; x < width; x++) {
      const from = 4 * (row + Math.floor(((x + 0.5) * picture.width) / width));
      for (let channel = 0; channel < 4; channel++) data[to++] = picture.data[from + channel];
    }
  }
  return { width, height, data };
}
