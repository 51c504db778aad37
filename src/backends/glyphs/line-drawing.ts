import type { GlyphStyleName } from '../ascii-options.js';
import { type Cells, SPACE } from '../cells/cells.js';
import { NO_INK } from '../cells/palette.js';
import { BRAILLE_DOTS, BRAILLE_START, braille } from './braille.js';
import { EDGE_BELOW, EDGE_RIGHT, SILHOUETTE_BELOW, SILHOUETTE_RIGHT } from './edges.js';
import { LineFit, traceOutlines } from './line-art.js';
import { MeanLight } from './mean-light.js';
import { shape } from './shape.js';
import type { GlyphStyle, Look, Samples } from './style.js';

// With `edges` or `wireframe`, characters draw the lines alone: among the glyphs that shade, they would be lost.

/** A wireframe's lines are half as strong as edges, and either may be shared between two samples. */
const MIN_INK = 0.2;
const DOT = '.'.charCodeAt(0);

/** Thins the lines to one sample: flags, as `findEdges` does, those with more ink than their neighbours across or down. */
function findRidges({ ink, width, height }: Samples): Uint8Array {
  const ridges = new Uint8Array(width * height);
  const inkAt = (sample: number) => ink?.[4 * sample] ?? 0;
  for (let sample = 0; sample < ridges.length - width; sample++) {
    const here = inkAt(sample);
    if (here < MIN_INK) continue;
    if (here > inkAt(sample - 1) && here >= inkAt(sample + 1)) ridges[sample] |= EDGE_RIGHT | SILHOUETTE_RIGHT;
    if (here > inkAt(sample - width) && here >= inkAt(sample + width)) ridges[sample] |= EDGE_BELOW | SILHOUETTE_BELOW;
  }
  return ridges;
}

/** Where there are colours, they tell the parts, a section's caps and a diff's changes apart. */
function tintSurfaces(samples: Samples, { palette, invert }: Look, cells: Cells, light: MeanLight): void {
  if (palette.depth === 'never' || palette.tint) return;
  const hasWash = palette.depth === 'true' && !invert;
  for (let row = 0, cell = 0; row < cells.rows; row++) {
    for (let column = 0; column < cells.columns; column++, cell++) {
      const { red, green, blue, coverage } = light.measure(samples, column, row);
      if (coverage < 0.75) continue;
      if (hasWash) cells.set(cell, SPACE, NO_INK, palette.hue(red, green, blue, 0.08));
      else cells.set(cell, DOT, palette.hue(red, green, blue, 0.4));
    }
  }
}

const strokes: GlyphStyle = {
  grids: shape.grids,
  drawsEdges: false,
  needsRelief: false,
  createPainter(grid, cellAspect) {
    const [light, line] = [new MeanLight(), new LineFit(grid, cellAspect)];
    return (samples, look, cells) => {
      tintSurfaces(samples, look, cells, light);
      const pen = look.palette.hue(1, 1, 1);
      const stamp = (column: number, row: number, glyph: number): void => {
        const cell = row * cells.columns + column;
        cells.set(cell, glyph, pen, cells.background[cell]);
      };
      traceOutlines(samples, line, stamp, findRidges(samples));
    };
  },
};

const dots: GlyphStyle = {
  grids: braille.grids,
  drawsEdges: false,
  needsRelief: false,
  createPainter() {
    const light = new MeanLight();
    return (samples, look, cells) => {
      const ridges = findRidges(samples);
      for (let row = 0, cell = 0; row < cells.rows; row++) {
        for (let column = 0; column < cells.columns; column++, cell++) {
          let bits = 0;
          for (let dot = 0; dot < 8; dot++)
            if (ridges[(4 * row + (dot >> 1)) * samples.width + 2 * column + (dot & 1)]) bits |= BRAILLE_DOTS[dot];
          if (!bits) continue;
          const { red, green, blue } = light.measure(samples, column, row);
          cells.set(cell, BRAILLE_START + bits, look.palette.hue(red, green, blue));
        }
      }
    };
  },
};

/** What stands in for each style. Blocks and pictures have the colours to show dark lines on a shaded surface. */
export const lineStyles: Partial<Record<GlyphStyleName, GlyphStyle>> = { shape: strokes, ramp: strokes, braille: dots };
