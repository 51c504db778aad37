import type { Cells, Frame } from 'meshray';
import type { Size } from './view.js';

const [PAPER, PEN] = ['#000', '#e6e8ee'];
const FONT = 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';
const SPACE = 0x20;
const BRAILLE = 0x2800;

/** A part of a cell, in eighths of its width and height. */
type Box = [x: number, y: number, width: number, height: number];

const [TOP, BOTTOM]: Box[] = [0, 4].map((y) => [0, y, 8, 4]);
const [TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT]: Box[] = [0, 1, 2, 3].map((i) => [
  4 * (i % 2),
  i & 2 ? 4 : 0,
  4,
  4,
]);

/** A font's blocks don't fill a cell, so terminals draw their own, as here. */
const BLOCKS: Record<string, Box[]> = {
  ...Object.fromEntries([...'▁▂▃▄▅▆▇█'].map((glyph, i) => [glyph, [[0, 7 - i, 8, i + 1]]])),
  ...Object.fromEntries([...'▏▎▍▌▋▊▉'].map((glyph, i) => [glyph, [[0, 0, i + 1, 8]]])),
  '▀': [TOP],
  '▐': [TOP_RIGHT, BOTTOM_RIGHT],
  '▘': [TOP_LEFT],
  '▝': [TOP_RIGHT],
  '▖': [BOTTOM_LEFT],
  '▗': [BOTTOM_RIGHT],
  '▛': [TOP, BOTTOM_LEFT],
  '▜': [TOP, BOTTOM_RIGHT],
  '▙': [TOP_LEFT, BOTTOM],
  '▟': [TOP_RIGHT, BOTTOM],
};

/** Likewise each dot of braille, by its bit in the code point. */
const DOTS = [0, 2, 4, 1, 3, 5, 6, 7].map((place): Box => [4 * (place % 2) + 0.7, (place & 6) + 0.35, 2.6, 1.3]);

function boxesOf(glyph: number): Box[] | undefined {
  if ((glyph & ~0xff) === BRAILLE) return DOTS.filter((_, bit) => glyph & (1 << bit));
  return BLOCKS[String.fromCodePoint(glyph)];
}

/** A negative colour is the terminal's own. */
const toCss = (color: number, own: string): string => (color < 0 ? own : `#${color.toString(16).padStart(6, '0')}`);

export const toImageData = ({ width, data }: Frame): ImageData => new ImageData(new Uint8ClampedArray(data), width);

/** Draws true-colour cells as a terminal would, in the middle of a canvas. Each is twice as high as it is wide. */
export function paintCells(cells: Cells, { width, height }: Size): OffscreenCanvas {
  const { columns, rows, glyphs, foreground, background } = cells;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.fillStyle = PAPER;
  context.fillRect(0, 0, width, height);
  const cellWidth = Math.min(width / columns, height / rows / 2);
  const [left, top] = [(width - columns * cellWidth) / 2, height / 2 - rows * cellWidth];
  // A monospaced character is about 0.6 em wide.
  context.font = `bold ${cellWidth / 0.6}px ${FONT}`;
  context.textBaseline = 'middle';

  for (const [cell, glyph] of glyphs.entries()) {
    const [x, y] = [left + (cell % columns) * cellWidth, top + Math.floor(cell / columns) * 2 * cellWidth];
    // To whole pixels, so that no seam shows between neighbours.
    const fill = ([boxX, boxY, across, down]: Box): void => {
      const [x0, x1] = [boxX, boxX + across].map((eighths) => Math.round(x + (eighths * cellWidth) / 8));
      const [y0, y1] = [boxY, boxY + down].map((eighths) => Math.round(y + (eighths * cellWidth) / 4));
      context.fillRect(x0, y0, x1 - x0, y1 - y0);
    };
    const hasBackground = background[cell] >= 0;
    if (hasBackground) {
      context.fillStyle = toCss(background[cell], PAPER);
      fill([0, 0, 8, 8]);
    }
    if (glyph === SPACE) continue;
    context.fillStyle = toCss(foreground[cell], hasBackground ? PAPER : PEN);
    const boxes = boxesOf(glyph);
    if (boxes) boxes.forEach(fill);
    else context.fillText(String.fromCodePoint(glyph), x, y + cellWidth);
  }
  return canvas;
}
