import { type Cells, codePoints } from '../cells/cells.js';
import { MeanLight } from './mean-light.js';
import { type GlyphStyle, type Look, pickGlyph, type Samples } from './style.js';

/** The ramp of Andy Sloane's donut.c. */
const CLASSIC_RAMP = codePoints('.,-~:;=!*#$@');

/** The classic look: one ray a cell, and a glyph picked by its linear luminance. */
export const ramp: GlyphStyle = {
  grids: [[1, 1]],
  needsGeometry: false,
  needsContrast: false,
  createPainter() {
    const light = new MeanLight();
    return (samples, look, cells) => drawRamp(samples, look, cells, light);
  },
};

function drawRamp(samples: Samples, look: Look, cells: Cells, light: MeanLight): void {
  const { ramp = CLASSIC_RAMP, invert, palette } = look;
  for (let row = 0, cell = 0; row < cells.rows; row++) {
    for (let column = 0; column < cells.columns; column++, cell++) {
      if (samples.linear[4 * cell + 3] < 0.5) continue;
      const { red, green, blue, luminance } = light.measure(samples, column, row);
      cells.set(cell, pickGlyph(ramp, luminance, invert), palette.hue(red, green, blue));
    }
  }
}
