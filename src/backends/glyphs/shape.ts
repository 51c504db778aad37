import { luminance } from '../../maths/color.js';
import { type Cells, codePoints, SPACE } from '../cells/cells.js';
import { NO_INK } from '../cells/palette.js';
import { LineFit, traceOutlines } from './line-art.js';
import { MeanLight } from './mean-light.js';
import { type GlyphStyle, type Look, pickGlyph, type Samples } from './style.js';

/** Ink rises evenly along it, and none of it is a stroke that could be taken for an outline. */
const EVEN_RAMP = codePoints('.:;+xX#@');
/** With no empty background to tell them from, the darkest surfaces can be blank, and the rest stands out. */
const INDOOR_RAMP = [SPACE, ...EVEN_RAMP];
/** The floor of a mirror room is kept faint, and its walls blank, so that the objects and their reflections stand out. */
const FLOOR_RAMP = codePoints(' ....');

/** Line art over shading: edges get the character that follows them, and smooth areas an even ramp. */
export const shape: GlyphStyle = {
  grids: [
    [4, 8],
    [3, 6],
    [3, 4],
    [2, 4],
    [2, 3],
    [2, 2],
  ],
  drawsEdges: true,
  needsRelief: true,
  createPainter(grid, cellAspect) {
    const light = new MeanLight();
    const line = new LineFit(grid, cellAspect);
    return (samples, look, cells) => {
      shade(samples, look, cells, light);
      outline(samples, look, cells, line);
    };
  },
};

function shade(samples: Samples, look: Look, cells: Cells, light: MeanLight): void {
  const { invert, palette, contrast, tone } = look;
  const { floor, geometry, width, across, down } = samples;
  const ramp = look.ramp ?? (contrast.fillsView && !floor ? INDOOR_RAMP : EVEN_RAMP);
  const hasWash = palette.depth === 'true' && !palette.tint && !invert;
  for (let row = 0, cell = 0; row < cells.rows; row++) {
    for (let column = 0; column < cells.columns; column++, cell++) {
      const { red, green, blue, coverage } = light.measure(samples, column, row);
      if (coverage < 0.5) continue;
      const level = tone.level(samples, column, row, light.luminance);
      const behind = hasWash && coverage >= 0.75 ? palette.hue(red, green, blue, wash(level) * coverage ** 2) : NO_INK;
      const middle = (row * down + (down >> 1)) * width + column * across + (across >> 1);
      let glyph = pickGlyph(ramp, level, invert);
      if (floor && geometry[4 * middle + 3] === 0) glyph = floor[cell] ? pickGlyph(FLOOR_RAMP, level, false) : SPACE;
      cells.set(cell, glyph, palette.hue(red, green, blue, inkBrightness(level)), behind);
    }
  }
}

function outline(samples: Samples, { palette, contrast }: Look, cells: Cells, line: LineFit): void {
  const { linear } = samples;
  traceOutlines(samples, line, (column, row, glyph, sample) => {
    const red = linear[4 * sample];
    const green = linear[4 * sample + 1];
    const blue = linear[4 * sample + 2];
    const level = contrast.level(luminance(red, green, blue));
    const cell = row * cells.columns + column;
    cells.set(cell, glyph, palette.hue(red, green, blue, inkBrightness(0.8 + 0.2 * level)), cells.background[cell]);
  });
}

/** A ramp has few steps, so the ink brightens along it too and fills in between them. */
function inkBrightness(level: number): number {
  return (0.5 + 0.49 * level) ** 2;
}

/** A dim colour behind the glyphs makes a surface look solid, and tells a dark one from a hole. */
function wash(level: number): number {
  return 0.014 + 0.2 * level * level;
}
