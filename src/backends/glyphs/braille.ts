import { luminance } from '../../maths/color.js';
import { ditherThreshold } from '../bayer.js';
import type { Cells } from '../cells/cells.js';
import { EDGE_BELOW, EDGE_RIGHT, findEdges, nearerSample } from './edges.js';
import { MeanLight } from './mean-light.js';
import type { GlyphStyle, Look, Samples } from './style.js';

export const BRAILLE_START = 0x2800;
/** The bit of each dot in a braille code point, two to a row. The bottom row was added last, hence its order. */
export const BRAILLE_DOTS = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

/** Eight dots a cell: solid along edges, and dithered by brightness between them. */
export const braille: GlyphStyle = {
  grids: [[2, 4]],
  drawsEdges: true,
  needsRelief: false,
  createPainter() {
    const light = new MeanLight();
    return (samples, look, cells) => drawDots(samples, look, cells, light);
  },
};

function drawDots(samples: Samples, { invert, palette, contrast }: Look, cells: Cells, light: MeanLight): void {
  const { linear, width } = samples;
  const outline = outlineDots(samples);
  for (let row = 0, cell = 0; row < cells.rows; row++) {
    for (let column = 0; column < cells.columns; column++, cell++) {
      if (light.measure(samples, column, row).coverage === 0) continue;
      let dots = 0;
      for (let dot = 0; dot < 8; dot++) {
        const x = 2 * column + (dot & 1);
        const y = 4 * row + (dot >> 1);
        const i = 4 * (y * width + x);
        if (linear[i + 3] < 0.5) continue;
        const level = contrast.level(luminance(linear[i], linear[i + 1], linear[i + 2]) / linear[i + 3]);
        const ink = invert ? 1 - level : level;
        // Dots add up as light does, so their share is the square of the brightness that is seen.
        if (outline[i / 4] || ink * ink > ditherThreshold(x, y)) dots |= BRAILLE_DOTS[dot];
      }
      if (dots) cells.set(cell, BRAILLE_START + dots, palette.hue(light.red, light.green, light.blue));
    }
  }
}

function outlineDots(samples: Samples): Uint8Array {
  const { geometry, width } = samples;
  const edges = findEdges(samples);
  const outline = new Uint8Array(edges.length);
  for (let sample = 0; sample < edges.length; sample++) {
    if (edges[sample] & EDGE_RIGHT) outline[nearerSample(geometry, sample, sample + 1)] = 1;
    if (edges[sample] & EDGE_BELOW) outline[nearerSample(geometry, sample, sample + width)] = 1;
  }
  return outline;
}
