import type { Cells, Frame } from 'meshray';

const [PAPER, PEN] = ['#000', '#e6e8ee'];
const SPACE = 0x20;

function clear(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(canvas, { width, height }).getContext('2d') as CanvasRenderingContext2D;
}

export function paintFrame(canvas: HTMLCanvasElement, { width, height, data }: Frame): void {
  clear(canvas, width, height).putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
}

/** A negative colour is the terminal's own. */
const toCss = (color: number, own: string): string => (color < 0 ? own : `#${color.toString(16).padStart(6, '0')}`);

/** Draws true-colour cells as a terminal would, each `cellWidth` pixels wide and twice as high. */
export function paintCells(canvas: HTMLCanvasElement, cells: Cells, cellWidth: number): void {
  const { columns, rows, glyphs, foreground, background } = cells;
  const cellHeight = 2 * cellWidth;
  const context = clear(canvas, columns * cellWidth, rows * cellHeight);
  context.fillStyle = PAPER;
  context.fillRect(0, 0, canvas.width, canvas.height);
  // A monospaced character is about 0.6 em wide.
  context.font = `bold ${cellWidth / 0.6}px ${getComputedStyle(canvas).getPropertyValue('--mono')}`;
  context.textBaseline = 'middle';
  for (const [cell, glyph] of glyphs.entries()) {
    const [x, y] = [(cell % columns) * cellWidth, Math.floor(cell / columns) * cellHeight];
    const hasBackground = background[cell] >= 0;
    if (hasBackground) {
      context.fillStyle = toCss(background[cell], PAPER);
      context.fillRect(x, y, cellWidth, cellHeight);
    }
    if (glyph === SPACE) continue;
    context.fillStyle = toCss(foreground[cell], hasBackground ? PAPER : PEN);
    context.fillText(String.fromCodePoint(glyph), x, y + cellHeight / 2);
  }
}
