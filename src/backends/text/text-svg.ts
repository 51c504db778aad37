import { getOrMake } from '../../cached.js';
import type { Scene } from '../../scene/scene.js';
import type { AsciiOptions } from '../ascii-options.js';
import { Cells, SPACE } from '../cells/cells.js';
import { glyphHeight, glyphWidth } from '../cells/font.js';
import { type Ink, inkColor, NO_INK } from '../cells/palette.js';
import { BLOCKS, SHADES } from '../glyphs/block-elements.js';
import { BRAILLE_DOTS, BRAILLE_START } from '../glyphs/braille.js';
import type { FrameSelection } from '../sequence.js';
import { paintCells, type Theme } from './paint-cells.js';
import { themedRenderer } from './text-picture.js';

/** These are all about 0.6 em wide. Each character is given its own place, so any other lines up too. */
const FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace";
const [FONT_SIZE, BASELINE] = [glyphWidth / 0.625, 0.8 * glyphHeight];

/** One frame of text as an SVG that needs no script, style sheet or font file. */
export async function* textSvg(scene: Scene, options: AsciiOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const { renderer, theme } = themedRenderer(scene, options);
  for await (const cells of renderer.drawFrames(options)) yield new TextEncoder().encode(toSvg(cells as Cells, theme));
}

const hex = (color: number) => `#${color.toString(16).padStart(6, '0')}`;
const escapeXml = (text: string) => text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
const box = (width: number, height: number) => `h${width}v${height}h${-width}z`;

/** Blocks and braille are shapes, as in a terminal, so that they join up in any font. All else is text. */
export function toSvg(cells: Cells, { paper, pen, isTransparent }: Theme): string {
  const [width, height] = [cells.columns * glyphWidth, cells.rows * glyphHeight];
  // Each layer has one path for each paint.
  const [grounds, blocks, dots] = [0, 1, 2].map(() => new Map<string, string[]>());
  const addTo = (layer: typeof grounds, paint: string, path: string) => getOrMake(layer, paint, () => []).push(path);
  const fillOf = (ink: Ink, fallback: number) => `fill="${hex(ink === NO_INK ? fallback : inkColor(ink))}"`;
  const masks = new Map<number, BlockMask>();
  const texts: string[] = [];

  for (let row = 0; row < cells.rows; row++) {
    const runs: { fill: string; xs: number[]; text: string }[] = [];
    for (let column = 0; column < cells.columns; column++) {
      const cell = row * cells.columns + column;
      const [glyph, ink, ground] = [cells.glyphs[cell], cells.foreground[cell], cells.background[cell]];
      const [x, y] = [column * glyphWidth, row * glyphHeight];
      const fill = fillOf(ink, ground === NO_INK ? pen : paper);
      const mask = BLOCKS.has(glyph) ? getOrMake(masks, glyph, maskOf) : undefined;
      if (mask && ink === NO_INK && ground !== NO_INK) {
        addTo(grounds, fillOf(ground, paper), `M${x} ${y}${mask.outside}`);
        continue;
      }
      if (ground !== NO_INK) addTo(grounds, fillOf(ground, paper), `M${x} ${y}${box(glyphWidth, glyphHeight)}`);
      if (mask) addTo(blocks, fill, `M${x} ${y}${mask.inside}`);
      else if (SHADES.includes(glyph)) {
        const opacity = (SHADES.indexOf(glyph) + 1) / SHADES.length;
        addTo(blocks, `${fill} fill-opacity="${opacity}"`, `M${x} ${y}${box(glyphWidth, glyphHeight)}`);
      } else if (glyph >> 8 === BRAILLE_START >> 8) addTo(dots, fill.replace('fill', 'stroke'), dotsOf(glyph, x, y));
      else if (glyph !== SPACE) {
        if (runs.at(-1)?.fill !== fill) runs.push({ fill, xs: [], text: '' });
        runs[runs.length - 1].xs.push(x);
        runs[runs.length - 1].text += String.fromCodePoint(glyph);
      }
    }
    const spans = runs.map(({ fill, xs, text }) => `<tspan ${fill} x="${xs.join(' ')}">${escapeXml(text)}</tspan>`);
    if (runs.length > 0) texts.push(`<text y="${row * glyphHeight + BASELINE}">${spans.join('')}</text>`);
  }

  const pathsOf = (layer: typeof grounds) =>
    [...layer].map(([paint, paths]) => `<path ${paint} d="${paths.join('')}"/>`);
  const group = (attributes: string, lines: string[]) =>
    lines.length > 0 ? [`<g ${attributes}>`, ...lines, '</g>'] : [];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    ...(isTransparent ? [] : [`<rect width="${width}" height="${height}" fill="${hex(paper)}"/>`]),
    ...group('shape-rendering="crispEdges"', [...pathsOf(grounds), ...pathsOf(blocks)]),
    ...group(`stroke-width="${0.35 * glyphWidth}" stroke-linecap="round"`, pathsOf(dots)),
    ...group(
      `font-family="${FONTS}" font-size="${FONT_SIZE}" font-weight="bold" style="font-variant-ligatures:none"`,
      texts,
    ),
    '</svg>\n',
  ].join('\n');
}

/** Lines of no length, which a round pen draws as dots. */
function dotsOf(glyph: number, x: number, y: number): string {
  const dotAt = (index: number) =>
    `M${x + (((index % 2) + 0.5) * glyphWidth) / 2} ${y + (((index >> 1) + 0.5) * glyphHeight) / 4}h0`;
  return BRAILLE_DOTS.map((bit, index) => (glyph & bit ? dotAt(index) : '')).join('');
}

/** Path data, from a cell's corner, for a block's ink and for the rest of its cell. */
interface BlockMask {
  inside: string;
  outside: string;
}

/** Traces what a PNG would show, as one box for each run of ink in each band of equal rows. */
function maskOf(glyph: number): BlockMask {
  const cell = new Cells(1, 1);
  cell.set(0, glyph, NO_INK);
  const { data } = paintCells(cell, { paper: 0, pen: 0xffffff });
  const rows = Array.from({ length: glyphHeight }, (_, y) =>
    Array.from({ length: glyphWidth }, (_, x) => data[4 * (y * glyphWidth + x)] >> 7).join(''),
  );
  function trace(runs: RegExp): string {
    let [path, penX, penY] = ['', 0, 0];
    for (let y = 0, end = 1; y < glyphHeight; y = end++) {
      while (rows[end] === rows[y]) end++;
      for (const { 0: run, index: x } of rows[y].matchAll(runs)) {
        path += `m${x - penX} ${y - penY}${box(run.length, end - y)}`;
        [penX, penY] = [x, y];
      }
    }
    return path;
  }
  return { inside: trace(/1+/g), outside: trace(/0+/g) };
}
