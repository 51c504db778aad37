// Draws the printable ASCII characters of DejaVu Sans Mono into a small module, so that meshray needs no font
// parser when it runs.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';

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
