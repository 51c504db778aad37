import { linearToSrgb, luminance, type Rgb } from '../../maths/color.js';
import type { Snapshot } from '../../scene/snapshot.js';
import { builtInFont } from '../../shapes/outline/built-in-font.js';
import { Flattener } from '../../shapes/outline/flatten.js';
import { type Loop, leftNormal, type Point, plus } from '../../shapes/outline/polygon.js';
import type { Frame } from '../frame.js';
import type { Lettering, Mark } from '../marks.js';
import { fillLoops } from './fill-loops.js';

/** The size of the font's em, and the height of its capitals, as shares of a line. */
const [EM, CAPITALS] = [0.72, 0.525];

function glyphsOf(text: string) {
  const { has, layOut } = builtInFont().typeface;
  return layOut([...text].map((character) => (has(character) ? character : '?')).join(''));
}

/** Text in the built-in font, at a size that suits a sheet. */
export function letteringFor(width: number, height: number): Lettering {
  const lineHeight = Math.max(10, 17 * (Math.min(width / 4, height / 3) / 200) ** 0.8);
  const scale = (EM * lineHeight) / builtInFont().typeface.unitsPerEm;
  const widthOf = (text: string) => scale * glyphsOf(text).reduce((sum, { advance }) => sum + advance, 0);
  return { lineHeight, widthOf, isCoarse: false };
}

/** A transparent sheet may be shown on anything, so its ink is a middle grey. */
function inkOn(background: Snapshot['background']): Rgb {
  if (background === 'transparent') return [0.16, 0.18, 0.22];
  return isDark(background) ? [0.8, 0.82, 0.86] : [0.015, 0.02, 0.035];
}

const isDark = (background: Snapshot['background']) =>
  typeof background === 'string' || luminance(...background) < 0.18;

/** Writes on a frame's bytes, and on its linear light if it has that. */
export function paintMarks(
  frame: Frame,
  marks: readonly Mark[],
  lettering: Lettering,
  { background, settings }: Pick<Snapshot, 'background' | 'settings'>,
): void {
  const { data, linear, width, height } = frame;
  for (const mark of marks) {
    const lift = isDark(background) ? 0.12 : 0;
    const color = mark.color?.map((channel) => channel + lift) ?? inkOn(background);
    const bytes = color.map((channel) => 255 * linearToSrgb(channel));
    const loops = outlineOf(mark, lettering, settings.lineWidth).map((loop) =>
      loop.map(({ x, y }) => ({ x, y: y / settings.pixelAspect })),
    );
    fillLoops(loops, width, height, (pixel, coverage) => {
      const at = 4 * pixel;
      const alpha = coverage + (data[at + 3] / 255) * (1 - coverage);
      for (let channel = 0; channel < 3; channel++)
        data[at + channel] += Math.round(((bytes[channel] - data[at + channel]) * coverage) / alpha);
      data[at + 3] = Math.round(255 * alpha);
      for (let channel = 0; linear && channel < 4; channel++)
        linear[at + channel] += ((color[channel] ?? 1) - linear[at + channel]) * coverage;
    });
  }
}

function outlineOf(mark: Mark, { lineHeight, widthOf }: Lettering, lineWidth: number): Loop[] {
  if (mark.kind === 'text') {
    const scale = (EM * lineHeight) / builtInFont().typeface.unitsPerEm;
    const baseline = Math.round(mark.center.y + (CAPITALS * lineHeight) / 2);
    let pen = mark.center.x - widthOf(mark.text) / 2;
    return glyphsOf(mark.text).flatMap(({ path, advance }) => {
      const subpaths = new Flattener().flatten(path, [scale, 0, 0, -scale, pen, baseline]);
      pen += scale * advance;
      return subpaths.map(({ points }) => points);
    });
  }
  if (mark.kind === 'arrow') {
    const { direction } = mark;
    const tip = centered(mark.tip);
    const base = plus(tip, direction, -0.5 * lineHeight);
    const side = leftNormal(base, tip);
    return [[tip, plus(base, side, 0.13 * lineHeight), plus(base, side, -0.13 * lineHeight)]];
  }
  const [from, to] = [centered(mark.from), centered(mark.to)];
  const side = leftNormal(from, to);
  const half = lineWidth * (mark.kind === 'line' ? 0.35 : 0.22);
  return [[plus(from, side, half), plus(to, side, half), plus(to, side, -half), plus(from, side, -half)]];
}

/** Through the middles of pixels, all thin lines look alike. */
const centered = ({ x, y }: Point): Point => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });
