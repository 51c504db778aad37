import { cached } from '../../cached.js';
import { quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { type Cells, SPACE } from '../cells/cells.js';
import { asciiBitmap, glyphHeight, glyphWidth } from '../cells/font.js';
import { inkColor, NO_INK } from '../cells/palette.js';
import { BLOCKS, isFilled, SHADES } from '../glyphs/block-elements.js';
import { BRAILLE_DOTS, BRAILLE_START } from '../glyphs/braille.js';
import type { Picture } from '../png.js';

/** A terminal's own colours, as 0xRRGGBB. */
export interface Theme {
  paper: number;
  pen: number;
  /** Leaves the paper out. */
  isTransparent?: boolean;
}

/** Draws cells as a terminal would. */
export function paintCells(cells: Cells, { paper, pen, isTransparent }: Theme): Picture {
  const width = cells.columns * glyphWidth;
  const height = cells.rows * glyphHeight;
  const data = new Uint8Array(4 * width * height);
  const pixels = new Uint32Array(data.buffer);
  const bare = isTransparent ? 0 : mix(paper, paper, 0);
  pixels.fill(bare);
  for (let cell = 0; cell < cells.glyphs.length; cell++) {
    const hasInk = cells.foreground[cell] !== NO_INK;
    const hasBackground = cells.background[cell] !== NO_INK;
    if (cells.glyphs[cell] === SPACE && !hasBackground) continue;
    const under = hasBackground ? inkColor(cells.background[cell]) : paper;
    const over = hasInk ? inkColor(cells.foreground[cell]) : hasBackground ? paper : pen;
    const bitmap = bitmapOf(cells.glyphs[cell]);
    const corner = Math.floor(cell / cells.columns) * glyphHeight * width + (cell % cells.columns) * glyphWidth;
    for (let y = 0, i = 0; y < glyphHeight; y++) {
      for (let x = 0; x < glyphWidth; x++, i++) {
        const isBare = hasBackground ? !hasInk && bitmap[i] === 1 : bitmap[i] === 0;
        if (!isBare) pixels[corner + y * width + x] = mix(under, over, bitmap[i]);
      }
    }
  }
  return { width, height, data };
}

/** An opaque pixel, with its bytes in the order red, green, blue, alpha. */
function mix(under: number, over: number, share: number): number {
  let pixel = 0xff;
  for (let shift = 0; shift <= 16; shift += 8) {
    pixel = (pixel << 8) | (((under >> shift) & 255) * (1 - share) + ((over >> shift) & 255) * share + 0.5);
  }
  return pixel;
}

/** Three levels of ink look as smooth as ten, and make a far smaller GIF. */
const bitmapOf = cached(
  (glyph: number) => asciiBitmap(glyph)?.map((ink) => Math.round(2 * ink) / 2) ?? drawGeometric(glyph),
);

/** Terminals draw blocks, shades and braille themselves, so that they join up. These need no font either. */
function drawGeometric(glyph: number): Float32Array {
  const block = BLOCKS.get(glyph);
  if (block) {
    return drawEighths((eighth, x, y) =>
      Number(isFilled(block, Math.floor(4 * ((eighth & 1) + x + 0.5)), Math.floor(2 * ((eighth >> 1) + y + 0.5)))),
    );
  }
  if (SHADES.includes(glyph)) return drawEighths(() => (SHADES.indexOf(glyph) + 1) / SHADES.length);
  if (glyph >> 8 === BRAILLE_START >> 8) {
    return drawEighths((eighth, x, y) => Number((glyph & BRAILLE_DOTS[eighth]) !== 0 && Math.hypot(x, y) < 0.35));
  }
  const name = quote(String.fromCodePoint(glyph));
  throw new MeshrayError(
    `ramp: a picture of text can't show ${name}. Use ASCII, braille or ░▒▓█, or save as .svg, .cast or .ans.`,
  );
}

/** Splits a cell into 2 × 4 parts. `inkAt` is also told how far a pixel is from its part's middle, up to 0.5. */
function drawEighths(inkAt: (eighth: number, x: number, y: number) => number): Float32Array {
  return Float32Array.from({ length: glyphWidth * glyphHeight }, (_, pixel) => {
    const x = (2 * ((pixel % glyphWidth) + 0.5)) / glyphWidth;
    const y = (4 * (Math.floor(pixel / glyphWidth) + 0.5)) / glyphHeight;
    return inkAt(2 * Math.floor(y) + Math.floor(x), (x % 1) - 0.5, (y % 1) - 0.5);
  });
}
