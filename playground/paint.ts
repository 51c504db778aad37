import type { Frame } from 'meshray';

const [PAPER, PEN] = ['#000', '#e6e8ee'];
/** Either an escape code's numbers, or a run of characters. renderAscii writes no other kind of code. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: escape codes start with one
const PIECE = /\x1b\[([\d;]*)m|[^\x1b]+/g;

function clear(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(canvas, { width, height }).getContext('2d') as CanvasRenderingContext2D;
}

export function paintFrame(canvas: HTMLCanvasElement, { width, height, data }: Frame): void {
  clear(canvas, width, height).putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
}

/** Draws true-colour text as a terminal would, in cells that are `cellWidth` pixels wide and twice as high. */
export function paintText(canvas: HTMLCanvasElement, text: string, columns: number, cellWidth: number): void {
  const lines = text.split('\n');
  const cellHeight = 2 * cellWidth;
  const context = clear(canvas, columns * cellWidth, lines.length * cellHeight);
  context.fillStyle = PAPER;
  context.fillRect(0, 0, canvas.width, canvas.height);
  // A monospaced character is about 0.6 em wide.
  context.font = `bold ${cellWidth / 0.6}px ${getComputedStyle(canvas).getPropertyValue('--mono')}`;
  context.textBaseline = 'middle';
  for (const [row, line] of lines.entries()) {
    const colors = new Colors();
    let x = 0;
    for (const [piece, codes] of line.matchAll(PIECE)) {
      if (codes) colors.apply(codes.split(';').map(Number));
      for (const glyph of codes ? '' : piece) {
        const [ink, paper] = colors.isReversed ? [colors.paper, colors.ink] : [colors.ink, colors.paper];
        if (paper !== PAPER) {
          context.fillStyle = paper;
          context.fillRect(x, row * cellHeight, cellWidth, cellHeight);
        }
        if (glyph !== ' ') {
          context.fillStyle = ink;
          context.fillText(glyph, x, (row + 0.5) * cellHeight);
        }
        x += cellWidth;
      }
    }
  }
}

/** What the escape codes so far have selected. */
class Colors {
  ink = PEN;
  paper = PAPER;
  isReversed = false;

  apply(codes: number[]): void {
    while (codes.length > 0) {
      const code = codes.shift();
      // After 38 or 48 come 2, red, green and blue.
      if (code === 38) this.ink = `rgb(${codes.splice(0, 4).slice(1)})`;
      if (code === 48) this.paper = `rgb(${codes.splice(0, 4).slice(1)})`;
      if (code === 0 || code === 39) this.ink = PEN;
      if (code === 0 || code === 49) this.paper = PAPER;
      if (code === 0 || code === 7 || code === 27) this.isReversed = code === 7;
    }
  }
}
