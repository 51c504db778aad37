import { type Ink, NO_INK } from './palette.js';

export const SPACE = 0x20;

/** One screenful of characters, top row first. */
export class Cells {
  /** Code points. */
  readonly glyphs: Uint32Array;
  /** In true colour, 0xRRGGBB. −1 is the terminal's own colour. */
  readonly foreground: Int32Array;
  /** Over a background, a glyph with no ink of its own is a hole that shows the terminal's background. */
  readonly background: Int32Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.glyphs = new Uint32Array(columns * rows).fill(SPACE);
    this.foreground = new Int32Array(columns * rows).fill(NO_INK);
    this.background = new Int32Array(columns * rows).fill(NO_INK);
  }

  get byteLength(): number {
    return this.glyphs.byteLength + this.foreground.byteLength + this.background.byteLength;
  }

  set(cell: number, glyph: number, foreground: Ink, background: Ink = NO_INK): void {
    this.glyphs[cell] = glyph;
    // Spaces that look the same must compare the same.
    this.foreground[cell] = glyph === SPACE ? NO_INK : foreground;
    this.background[cell] = background;
  }

  /** Replaces the terminal's own colours. */
  fillColors(paper: Ink, pen: Ink): void {
    for (let cell = 0; cell < this.glyphs.length; cell++) {
      const isBare = this.background[cell] === NO_INK;
      if (this.foreground[cell] === NO_INK) this.foreground[cell] = isBare ? pen : paper;
      if (isBare) this.background[cell] = paper;
    }
  }

  matches(other: Cells, cell: number): boolean {
    return (
      this.glyphs[cell] === other.glyphs[cell] &&
      this.foreground[cell] === other.foreground[cell] &&
      this.background[cell] === other.background[cell]
    );
  }
}

export function codePoints(text: string): number[] {
  return Array.from(text, (character) => character.codePointAt(0) as number);
}
