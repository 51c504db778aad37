import { type Cells, SPACE } from './cells.js';
import { INDEXED, type Ink, NO_INK } from './palette.js';

/** The first of ECMA-48's eight codes for each layer. */
const [FOREGROUND, BACKGROUND] = [30, 40];
/** The most code units that one cell and its escape codes can take. */
const MAX_CELL_UNITS = 80;

const decoder = new TextDecoder('utf-16le');

/** Both count from 0. */
export const moveTo = (row: number, column: number): string => `\x1b[${row + 1};${column + 1}H`;
/** A terminal takes a move of 0 rows for one of 1, so that is left out. */
export const moveDown = (rows: number, column: number): string =>
  `${rows > 0 ? `\x1b[${rows}B` : ''}\x1b[${column + 1}G`;

/** Turns cells into text. It builds that in a typed array, which is several times faster than joining a string for each cell. */
export class AnsiWriter {
  private units = new Uint16Array(1 << 15);
  private length = 0;
  private foreground: Ink = NO_INK;
  private background: Ink = NO_INK;
  private isReversed = false;

  /** Lines of text, with escape codes only where there is colour. Each line ends in the default colours. */
  lines(cells: Cells): string {
    for (let row = 0, cell = 0; row < cells.rows; row++) {
      if (row > 0) this.text('\n');
      for (let column = 0; column < cells.columns; column++) this.cell(cells, cell++);
      this.resetColors();
    }
    return this.flush();
  }

  /**
   * The text and escape codes that turn a screen showing `before` into `after`, by writing only the cells that differ.
   * If `isRelative`, the first row is the cursor's and not the screen's.
   */
  changes(before: Cells, after: Cells, isRelative = false): string {
    let cursorRow = 0;
    for (let row = 0, cell = 0; row < after.rows; row++) {
      let cursor = -1;
      for (let column = 0; column < after.columns; column++, cell++) {
        if (after.matches(before, cell)) continue;
        if (cursor < 0) this.text(isRelative ? moveDown(row - cursorRow, column) : moveTo(row, column));
        else if (cursor < column) this.text(`\x1b[${column - cursor}C`);
        this.cell(after, cell);
        cursor = column + 1;
        cursorRow = row;
      }
    }
    this.resetColors();
    return this.flush();
  }

  private cell(cells: Cells, cell: number): void {
    if (this.length + 2 * MAX_CELL_UNITS > this.units.length) this.grow();
    const glyph = cells.glyphs[cell];
    const foreground = cells.foreground[cell];
    const background = cells.background[cell];
    if (glyph === SPACE) this.setColors(this.foreground, background, false);
    // Reverse video is the only way to draw a glyph in the terminal's background colour.
    else if (foreground === NO_INK && background !== NO_INK) this.setColors(background, NO_INK, true);
    else this.setColors(foreground, background, false);
    if (glyph <= 0xffff) this.units[this.length++] = glyph;
    else this.text(String.fromCodePoint(glyph));
  }

  private text(text: string): void {
    for (let i = 0; i < text.length; i++) this.units[this.length++] = text.charCodeAt(i);
  }

  private resetColors(): void {
    if (this.foreground === NO_INK && this.background === NO_INK) return;
    this.text('\x1b[0m');
    this.foreground = this.background = NO_INK;
    this.isReversed = false;
  }

  private flush(): string {
    const text = decoder.decode(this.units.subarray(0, this.length));
    this.length = 0;
    return text;
  }

  private setColors(foreground: Ink, background: Ink, isReversed: boolean): void {
    if (foreground === this.foreground && background === this.background && isReversed === this.isReversed) return;
    this.text('\x1b[');
    if (isReversed !== this.isReversed) this.parameter(isReversed ? 7 : 27);
    if (foreground !== this.foreground) this.ink(FOREGROUND, foreground);
    if (background !== this.background) this.ink(BACKGROUND, background);
    // The final letter replaces the last parameter's semicolon.
    this.length--;
    this.text('m');
    this.foreground = foreground;
    this.background = background;
    this.isReversed = isReversed;
  }

  private ink(layer: number, ink: Ink): void {
    const index = ink - INDEXED;
    if (ink === NO_INK) this.parameter(layer + 9);
    else if (index >= 0 && index < 16) this.parameter(index < 8 ? layer + index : layer + 60 + index - 8);
    else {
      this.parameter(layer + 8);
      this.parameter(index >= 0 ? 5 : 2);
      if (index >= 0) this.parameter(index);
      else for (let shift = 16; shift >= 0; shift -= 8) this.parameter((ink >> shift) & 255);
    }
  }

  /** A number below 1000, and a semicolon. */
  private parameter(value: number): void {
    if (value >= 100) this.units[this.length++] = 0x30 + ((value / 100) | 0);
    if (value >= 10) this.units[this.length++] = 0x30 + (((value / 10) | 0) % 10);
    this.units[this.length++] = 0x30 + (value % 10);
    this.units[this.length++] = 0x3b;
  }

  private grow(): void {
    const larger = new Uint16Array(2 * this.units.length);
    larger.set(this.units);
    this.units = larger;
  }
}
