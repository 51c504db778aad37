/** A glyph's outline as SVG path data with y up, and the distance from its origin to the next one's. */
export interface Glyph {
  path: string;
  advance: number;
}

/** What text needs of a typeface, in the font's own units. */
export interface Typeface {
  unitsPerEm: number;
  has(character: string): boolean;
  /** The glyphs of one line from left to right, with kerning in their advances. */
  layOut(line: string): Glyph[];
}

/** A font for `text`, from `decodeFont`. */
export class Font {
  constructor(
    /** What messages call it. */
    readonly name: string,
    readonly typeface: Typeface,
  ) {}
}
