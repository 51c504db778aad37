import { eastAsianWidth } from 'get-east-asian-width';
import type { TextSize } from '../../backends/ascii-options.js';
import { AnsiWriter } from '../../backends/cells/ansi.js';
import { Cells, codePoints } from '../../backends/cells/cells.js';
import { NO_INK } from '../../backends/cells/palette.js';
import { printable } from '../../backends/printable.js';
import type { Screenful } from '../../backends/text/text-renderer.js';

/** Stands for a cell whose content isn't known. It differs from every glyph, so the cell is written again. */
const UNKNOWN = 0;

/** Remembers what the terminal shows, and works out the least that must be written to change it. */
export class Screen {
  private readonly writer = new AnsiWriter();
  private cells?: Cells;
  private picture = '';
  private caption = '';

  /** After this, the next frame clears the screen and is written whole. */
  forget(): void {
    this.cells = undefined;
  }

  /** The escape codes that show `screenful` in the middle of the screen, under `notes` along the bottom. */
  update(size: TextSize, screenful: Screenful, notes: readonly string[]): string {
    const picture = typeof screenful === 'string' ? screenful : '';
    const lines = notes.flatMap((note) => wrap(printable(note), size.columns)).slice(0, size.rows);
    const top = size.rows - lines.length;
    const caption = lines.map((line, i) => `\x1b[${top + i + 1};1H\x1b[2K${line}`).join('');

    let codes = '';
    if (this.cells?.columns !== size.columns || this.cells.rows !== size.rows || (this.picture && !picture)) {
      // Clearing the screen also removes kitty's pictures.
      codes = '\x1b[2J';
      this.cells = new Cells(size.columns, size.rows);
      this.picture = this.caption = '';
    }
    const cells = center(screenful, size);
    for (let cell = top * size.columns; cell < cells.glyphs.length; cell++) {
      for (const each of [this.cells, cells]) each.set(cell, UNKNOWN, NO_INK);
    }
    codes += this.writer.changes(this.cells, cells);

    // In iTerm2 text and pictures erase each other, so a change to either needs both again.
    const isStale = picture !== this.picture || caption !== this.caption;
    if (isStale) codes += (picture && `\x1b[H${picture}`) + caption;
    this.cells = cells;
    this.picture = picture;
    this.caption = caption;
    return codes;
  }
}

/** A copy of the cells, padded to the screen's size. A picture has none. */
function center(screenful: Screenful, { columns, rows }: TextSize): Cells {
  const screen = new Cells(columns, rows);
  if (typeof screenful === 'string') return screen;
  const corner = ((rows - screenful.rows) >> 1) * columns + ((columns - screenful.columns) >> 1);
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
