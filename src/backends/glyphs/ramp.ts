import { type Cells, codePoints } from '../cells/cells.js';
import { MeanLight } from './mean-light.js';
import { type GlyphStyle, type Look, pickGlyph, type Samples } from './style.js';
import { literalTone } from './tone.js';

/** The ramp of Andy Sloane's donut.c. */
const CLASSIC_RAMP = codePoints('.,-~:;=!*#$@');
/** The least ink on a silhouette. With no outlines, a dark side or a thin limb would melt into the empty space round it. */
const RIM_INK = 0.52;

/** The classic look: one ray a cell, and a glyph picked by its brightness. */
export const ramp: GlyphStyle = {
  grids: [[1, 1]],
  drawsEdges: false,
  canBeLiteral: true,
  needsRelief: true,
  createPainter() {
    const light = new MeanLight();
    return (samples, look, cells) => drawRamp(samples, look, cells, light);
  },
};

function drawRamp(samples: Samples, look: Look, cells: Cells, light: MeanLight): void {
  const { ramp = CLASSIC_RAMP, invert, palette, tone } = look;
  for (let row = 0, cell = 0; row < cells.rows; row++) {
    for (let column = 0; column < cells.columns; column++, cell++) {
      if (samples.linear[4 * cell + 3] < 0.5) continue;
      const { red, green, blue, luminance } = light.measure(samples, column, row);
      let level = tone.level(samples, column, row, luminance);
      if (tone !== literalTone && bordersMiss(samples, column, row)) {
        level = invert ? Math.min(level, 1 - RIM_INK) : Math.max(level, RIM_INK);
      }
      cells.set(cell, pickGlyph(ramp, level, invert), palette.hue(red, green, blue));
    }
  }
}

function bordersMiss({ linear, width, height }: Samples, x: number, y: number): boolean {
  const coverage = 4 * (y * width + x) + 3;
  return (
    (x > 0 && linear[coverage - 4] < 0.5) ||
    (x + 1 < width && linear[coverage + 4] < 0.5) ||
    (y > 0 && linear[coverage - 4 * width] < 0.5) ||
    (y + 1 < height && linear[coverage + 4 * width] < 0.5)
  );
}
