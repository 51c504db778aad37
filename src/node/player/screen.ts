import { eastAsianWidth } from 'get-east-asian-width';
import type { TextSize } from '../../backends/ascii-options.js';
import { AnsiWriter } from '../../backends/cells/ansi.js';
import { Cells, codePoints } from '../../backends/cells/cells.js';
import { NO_INK } from '../../backends/cells/palette.js';
import { printable } from '../../backends/printable.js';
import type { Screenful } from '../../backends/text/text-renderer.js';
import type { Surface } from './surface.js';

/** Stands for a cell whose content isn't known. It differs from every glyph, so the cell is written again. */
const UNKNOWN = 0;

/** The text over a picture: lines along the bottom, and a few ASCII words at the right, just above them. */
export interface Overlay {
  lines: readonly string[];
  sign: string;
}

/** Remembers what the terminal shows, and works out the least that must be written to change it. */
export class Screen {
  private readonly writer = new AnsiWriter();
  private cells?: Cells;
  private picture = '';
  private caption = '';

  constructor(private readonly surface: Surface) {}

  /** After this, the next frame clears the screen and is written whole. */
  forget(): void {
    this.cells = undefined;
  }

  /** The escape codes that show `screenful` under `overlay`, on a surface of this size. */
  update(size: TextSize, screenful: Screenful, overlay: Overlay): string {
    const { surface } = this;
    const picture = typeof screenful === 'string' ? screenful : '';
    const lines = overlay.lines.flatMap((note) => wrap(printable(note), size.columns)).slice(0, size.rows);
    const top = size.rows - lines.length;
    const sign = top > 0 ? overlay.sign.slice(-size.columns) : '';
    const caption =
      (sign && surface.moveTo(top - 1, size.columns - sign.length) + sign) +
      lines.map((line, i) => `${surface.moveTo(top + i, 0)}\x1b[2K${line}`).join('');

    let clearing = '';
    if (this.cells?.columns !== size.columns || this.cells.rows !== size.rows || (this.picture && !picture)) {
      clearing = surface.clear(size.rows, this.picture);
      this.cells = new Cells(size.columns, size.rows);
      this.picture = this.caption = '';
    }
    const cells = place(screenful, size, !surface.isInline);
    for (let cell = top * size.columns - sign.length; cell < cells.glyphs.length; cell++) {
      for (const each of [this.cells, cells]) each.set(cell, UNKNOWN, NO_INK);
    }
    let codes = this.writer.changes(this.cells, cells, surface.isInline);

    // Except in kitty, text and pictures erase each other, so a change to either needs both again.
    const isStale = picture !== this.picture || caption !== this.caption;
    if (isStale) codes += (picture && surface.moveTo(0, 0) + picture) + caption;
    this.cells = cells;
    this.picture = picture;
    this.caption = caption;
    return clearing + (codes && surface.frame(codes));
  }
}

/** A copy of the cells, padded to the screen's size. A picture has none. */
function place(screenful: Screenful, { columns, rows }: TextSize, isCentered: boolean): Cells {
  const screen = new Cells(columns, rows);
  if (typeof screenful === 'string') return screen;
  const corner = isCentered ? ((rows - screenful.rows) >> 1) * columns + ((columns - screenful.columns) >> 1) : 0;
  for (const layer of ['glyphs', 'foreground', 'background'] as const) {
    for (let row = 0; row < screenful.rows; row++) {
      const start = row * screenful.columns;
      screen[layer].set(screenful[layer].subarray(start, start + screenful.columns), corner + row * columns);
    }
  }
  return screen;
}

function wrap(text: string, columns: number): string[] {
  const lines = [''];
  let width = 0;
  for (const glyph of codePoints(text)) {
    width += eastAsianWidth(glyph);
    if (width > columns) {
      lines.push('');
      width = eastAsianWidth(glyph);
    }
    lines[lines.length - 1] += String.fromCodePoint(glyph);
  }
  return lines;
}
