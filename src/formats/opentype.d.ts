// opentype.js has no types. This is what meshray uses of it, from the smaller of its two builds.
declare module 'opentype.js/dist/opentype.min.mjs' {
  export interface Glyph {
    index: number;
    advanceWidth?: number;
    path: { commands: { type: string; x?: number; y?: number; x1?: number; y1?: number; x2?: number; y2?: number }[] };
  }

  export interface Font {
    unitsPerEm: number;
    kerningPairs: Record<string, number>;
    position: {
      getKerningTables(script: string): unknown[] | undefined;
      getKerningValue(tables: unknown[], left: number, right: number): number;
    };
    charToGlyphIndex(character: string): number | null;
    charToGlyph(character: string): Glyph;
    stringToGlyphs(text: string): Glyph[];
  }

  export function parse(bytes: ArrayBuffer, options: { lowMemory: boolean }): Font;
}
