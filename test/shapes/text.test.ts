import { expect, test } from 'vitest';
import { decodeFont } from '../../src/formats/font.js';
import { isClosed } from '../../src/mesh/measure.js';
import { Font } from '../../src/shapes/outline/font.js';
import { text } from '../../src/shapes/text.js';
import { expectClose } from '../mesh/helpers.js';
import { fontFile, measurePaint } from './resvg.js';
import { areaOfPart, badlyShadedShare, expectSolid, frontalArea } from './support.js';

const sizeOf = ({ min, max }) => [0, 1].map((axis) => max[axis] - min[axis]);

/** Its one glyph is a unit square, wider than its advance. */
const squares = new Font('squares', {
  unitsPerEm: 2,
  has: () => true,
  layOut: (line) => [...line].map(() => ({ path: 'M0 0H2V2H0Z', advance: 1 })),
});

test.each([
  ['the built-in font', 'DejaVuSans-Bold', false],
  ['a font file', 'DejaVuSerif-Italic', true],
])('%s gives the area and the kerning that resvg does', async (_, name, isGiven) => {
  const words = 'AVA To 8çÅЖΩ';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="160"><text x="20" y="120" font-size="100">${words}</text></svg>`;
  const painted = measurePaint(svg, 2, [fontFile(name)]);
  const font = isGiven ? await decodeFont(fontFile(name)) : undefined;
  const mesh = text({ text: words, font, size: 100, depth: 2 });
  expectSolid(mesh, { volume: 2 * painted.area }, 2);
  expectClose(sizeOf(mesh.bounds), sizeOf(painted), 1);
});

test.each([0.02, 0.1])('every ASCII character takes a bevel of %d', (bevel) => {
  const words = String.fromCharCode(...Array.from({ length: 94 }, (_, index) => 33 + index));
  const [plain, mesh] = [text({ text: words }), text({ text: words, bevel })];
  expect(isClosed(mesh)).toBe(true);
  expect(frontalArea(mesh)).toBeCloseTo(areaOfPart(plain, 'front'), 3);
  expect(areaOfPart(mesh, 'sides') / areaOfPart(plain, 'sides')).toBeCloseTo(1 - 8 * bevel, 4);
  expect(badlyShadedShare(mesh)).toBeLessThan(1e-4);
});

test('glyphs that overlap become one solid', () => {
  expectSolid(text({ text: 'xxx', font: squares, depth: 1 }), { volume: 2, area: 10 });
});

test.each([
  ['left', -1],
  ['center', -0.5],
  ['right', 0],
])('lines are set %s', (align, start) => {
  const { vertices, bounds } = text({ text: 'xxx\r\nx', font: squares, lineHeight: 2, align });
  expect(sizeOf(bounds)).toEqual([2, 3]);
  expect(Math.min(...vertices.filter((_, i) => i % 3 === 0 && vertices[i + 1] < 0))).toBeCloseTo(start);
});

test('an accent is the same composed or not, and invisible marks are passed over', () => {
  expect(text({ text: 'e\u0301\u200d♥\ufe0f' }).vertices).toEqual(text({ text: 'é♥' }).vertices);
});

test.each([
  [{ text: ' \n' }, 'nothing to draw'],
  [{ text: 'a漢' }, 'the built-in font has no "漢" (U+6F22)'],
  [{ text: '\x1b[2J' }, 'has no "\\u001b"'],
  [{ text: 'x'.repeat(10_001) }, 'at most 10000 characters'],
  [{ text: 'a', font: 'a.ttf' }, 'await decodeFont(bytes)'],
  [{ text: 'a', font: new Uint8Array(4) }, 'what decodeFont gives'],
])('refuses bad options (%#)', (options, message) => expect(() => text(options)).toThrow(message));

test.each([
  [Buffer.from('wOF2....'), 'a.ttf: this is a WOFF2 font'],
  [Buffer.from('<html>'), 'a.ttf: this is not a font'],
  [fontFile('DejaVuSans').subarray(0, 5000), 'a.ttf: this font is damaged'],
])('refuses a bad font (%#)', (bytes, message) => expect(decodeFont(bytes, 'a.ttf')).rejects.toThrow(message));
