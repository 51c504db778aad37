import * as z from 'zod/mini';
import { positive } from '../check/numbers.js';
import { quote } from '../check/suggest.js';
import { MeshrayError } from '../error.js';
import { checkLimit, limits } from '../limits.js';
import type { Mesh } from '../mesh/mesh.js';
import { bevelOption, depthFor } from './extrude.js';
import { builtInFont } from './outline/built-in-font.js';
import { type Fill, visiblePieces } from './outline/drawing.js';
import { Flattener } from './outline/flatten.js';
import { Font } from './outline/font.js';
import { boxOf, centerOf, minus } from './outline/polygon.js';
import { solidFrom } from './outline/solid.js';
import { decoded, defineShape, fileOption, lengthOption, option, smoothOption } from './shape.js';

/** The share of a line's width that lies to the left of the common axis. */
const alignments = { left: 0, center: 0.5, right: 1 };

export const textShape = defineShape({
  name: 'text',
  options: z.strictObject({
    text: option(z.string().check(z.maxLength(limits.characters)), 'The words. A newline starts another line.'),
    font: fileOption(Font, 'decodeFont', 'A TrueType, OpenType or WOFF file. Default: a bold sans serif.'),
    size: lengthOption(1, "The font's size: the length of its em."),
    depth: option(z.optional(positive), 'The length along z. Default: a quarter of size.'),
    bevel: bevelOption,
    align: option(z._default(z.enum(['left', 'center', 'right']), 'center'), 'How several lines line up.'),
    lineHeight: lengthOption(1.2, 'From one baseline to the next, as a multiple of size.'),
    smooth: smoothOption,
  }),
  build({ text, font: given, size, align, lineHeight, ...options }) {
    checkLimit('characters', text.length, 'characters in a text');
    const depth = depthFor(options, size / 4);
    const font = decoded(given, 'font', 'decodeFont') ?? builtInFont();
    const { unitsPerEm, layOut } = font.typeface;
    const [flattener, scale] = [new Flattener(), size / unitsPerEm];
    const fills = linesOf(text, font).flatMap((line, row) => {
      const glyphs = layOut(line);
      let pen = -alignments[align] * glyphs.reduce((width, { advance }) => width + advance, 0);
      const baseline = -row * lineHeight * size;
      return glyphs.map(({ path, advance }): Fill => {
        const loops = flattener.flatten(path, [scale, 0, 0, scale, scale * pen, baseline]).map(({ points }) => points);
        pen += advance;
        return { loops, rule: 'nonzero' };
      });
    });

    const pieces = visiblePieces(fills);
    if (pieces.length === 0) throw new MeshrayError(`there is nothing to draw in the text ${quote(text)}`);
    const center = centerOf(boxOf(pieces.flatMap(({ loops }) => loops)));
    for (const piece of pieces) piece.loops = piece.loops.map((loop) => loop.map((point) => minus(point, center)));
    return solidFrom(pieces, { ...options, depth, textureSize: size });
  },
});

/** The lines of a text, with accents composed as fonts have them. A character that the font lacks is an error. */
function linesOf(text: string, { name, typeface }: Font): string[] {
  const lines = text
    .normalize()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .split(/\r\n?|[\n\p{Zl}\p{Zp}]/u)
    .map((line) => line.replace(/[\t\p{Zs}]/gu, (space) => (space !== '\t' && typeface.has(space) ? space : ' ')));
  const missing = [...lines.join('')].find((character) => !typeface.has(character));
  if (missing === undefined) return lines;
  const code = (missing.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0');
  throw new MeshrayError(`${name} has no ${quote(missing)} (U+${code}). Give a font that has it`);
}

export type TextOptions = Omit<z.input<typeof textShape.options>, 'font'> & { font?: Font };

/**
 * Solid words that face +z, centred on the origin, with the parts `front`, `back`, `sides` and `bevel`.
 *
 * @example
 * scene.add(text({ text: 'Hello', bevel: 0.02 }), { material: 'navy', parts: { bevel: 'gold' } });
 */
export const text: (options: TextOptions) => Mesh = textShape.build;
