import type { Glyph as FontGlyph, Font as ParsedFont } from 'opentype.js/dist/opentype.min.mjs';
import { MeshrayError } from '../error.js';
import { Font, type Glyph } from '../shapes/outline/font.js';
import { hasText } from './bytes.js';

const signatures = ['\0\x01\0\0', 'true', 'OTTO', 'wOFF'];
const unsupported = { wOF2: 'a WOFF2 font', ttcf: 'a font collection' };

/**
 * Reads a TrueType, OpenType or WOFF font for `text`. A variable font gives its default instance.
 *
 * @example
 * const sign = text({ text: 'Open', font: await decodeFont(await readFile('Lobster.ttf')) });
 */
export async function decodeFont(source: Uint8Array | ArrayBuffer, name = 'font'): Promise<Font> {
  if (typeof source?.byteLength !== 'number') throw new MeshrayError("decodeFont: expected a font file's bytes");
  const bytes = new Uint8Array(source);
  if (!signatures.some((signature) => hasText(bytes, signature))) {
    const what = Object.entries(unsupported).find(([signature]) => hasText(bytes, signature))?.[1] ?? 'not a font';
    throw new MeshrayError(`${name}: this is ${what}. Give a .ttf, .otf or .woff file`);
  }

  // Glyphs are parsed when they are first used, so damage may show only then.
  function reading<Result>(read: () => Result): Result {
    try {
      return read();
    } catch (cause) {
      throw new MeshrayError(`${name}: this font is damaged, or has no outlines (${(cause as Error).message})`, {
        cause,
      });
    }
  }
  const { parse } = await import('opentype.js/dist/opentype.min.mjs');
  const font = reading(() => parse(bytes.buffer, { lowMemory: true }));
  if (!(font.unitsPerEm > 0)) throw new MeshrayError(`${name}: this font is damaged (it gives no size for its em)`);
  return new Font(name, {
    unitsPerEm: font.unitsPerEm,
    has: (character) => reading(() => Boolean(font.charToGlyphIndex(character))),
    layOut: (line) => reading(() => layOut(font, line)),
  });
}

function layOut(font: ParsedFont, line: string): Glyph[] {
  // opentype.js looks only under a font's default script, where many have no kerning.
  const tables = font.position.getKerningTables('latn') ?? [];
  const kerning = (left: number, right: number) =>
    font.position.getKerningValue(tables, left, right) || (font.kerningPairs[`${left},${right}`] ?? 0);
  return shape(font, line).map(({ index, advanceWidth = 0, path }, at, glyphs) => ({
    path: path.commands.map(({ type, x, y, x1, y1, x2, y2 }) => type + [x1, y1, x2, y2, x, y].join(' ')).join(''),
    advance: advanceWidth + (at + 1 < glyphs.length ? kerning(index, glyphs[at + 1].index) : 0),
  }));
}

/** With ligatures and Arabic's joined forms, unless the font asks for a substitution that opentype.js lacks. */
function shape(font: ParsedFont, line: string): FontGlyph[] {
  try {
    return font.stringToGlyphs(line);
  } catch {
    return Array.from(line, (character) => font.charToGlyph(character));
  }
}
