// Draws the printable ASCII characters of DejaVu Sans Mono into a small module, and copies the commonest outlines of
// DejaVu Sans into another, so that meshray needs no font parser unless it is given a font.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import svgpath from 'svgpath';
import { decodeFont } from '../src/formats/font.js';

const [width, height] = [10, 20];
/** The font's characters are 0.602 em wide, and its ascent is 0.8 of its line. */
const [fontSize, baseline] = [width / 0.602, Math.round(height * 0.8)];

const readFromPackage = (path: string) => readFile(new URL(import.meta.resolve(path)));
await initWasm(await readFromPackage('@resvg/resvg-wasm/index_bg.wasm'));
const font = await readFromPackage('dejavu-fonts-ttf/ttf/DejaVuSansMono-Bold.ttf');
const license = await readFromPackage('dejavu-fonts-ttf/LICENSE');

function drawCharacter(code: number): string {
  const text = `<text y="${baseline}" font-size="${fontSize}" font-family="DejaVu Sans Mono">&#${code};</text>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${text}</svg>`;
  const { pixels } = new Resvg(svg, { font: { fontBuffers: [font] } }).render();
  return Array.from({ length: width * height }, (_, i) => Math.round((pixels[4 * i + 3] / 255) * 9)).join('');
}

const bitmaps = Array.from({ length: 95 }, (_, i) => drawCharacter(0x20 + i));
const folder = new URL('../src/backends/generated/', import.meta.url);
await mkdir(folder, { recursive: true });
await writeFile(
  new URL('font.ts', folder),
  `/*! Bitmaps drawn from DejaVu Sans Mono.\n\n${license}*/
export const glyphWidth = ${width};
export const glyphHeight = ${height};
/** From the space to the tilde. Each digit is a pixel's ink, from 0 to 9. */
export const bitmaps: readonly string[] = ${JSON.stringify(bitmaps, null, 2)};
`,
);

const { typeface } = await decodeFont(await readFromPackage('dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf'));
const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i));
const [latin, greek, cyrillic] = [
  [...range(0x20, 0x7e), ...range(0xa1, 0x17f)],
  range(0x386, 0x3ce),
  range(0x400, 0x45f),
];
const characters = [...latin, ...greek, ...cyrillic, ...'ȘșȚțҐґ–—‘’‚“”„•…€™←↑→↓−∞★♥✓'].filter(
  (character) => character !== '\xad' && typeface.has(character),
);
const glyphs = Object.fromEntries(
  characters.map((character) => {
    const [{ advance, path }] = typeface.layOut(character);
    const shortest = svgpath(path).round(0).rel().toString();
    return [character, [advance, shortest.replace(/l0 0(?=[a-z])/g, '')] as const];
  }),
);
const kerning: Record<string, number> = {};
for (const first of range(0x21, 0x7e)) {
  for (const second of range(0x21, 0x7e)) {
    const pair = typeface.layOut(first + second);
    const shift = pair[0].advance - glyphs[first][0];
    // One glyph for the two is a ligature.
    if (pair.length === 2 && shift !== 0) kerning[first + second] = shift;
  }
}
const outlineFolder = new URL('../src/shapes/outline/generated/', import.meta.url);
await mkdir(outlineFolder, { recursive: true });
await writeFile(
  new URL('sans-bold.ts', outlineFolder),
  `/** Outlines from DejaVu Sans Bold, as JSON: a string costs nothing to load until it is parsed. */
export const fontData: string = ${JSON.stringify(JSON.stringify({ unitsPerEm: typeface.unitsPerEm, glyphs, kerning }))};
`,
);
