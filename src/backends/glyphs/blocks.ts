import { luminance } from '../../maths/color.js';
import { type Cells, codePoints } from '../cells/cells.js';
import { type Ink, NO_INK } from '../cells/palette.js';
import { MeanLight } from './mean-light.js';
import { type GlyphStyle, type Look, pickGlyph, type Samples } from './style.js';

/** Each block's filled eighths of a cell, two to a row from the top left. Swapping the colours gives their opposites. */
export const BLOCKS = new Map(
  Object.entries({
    '▄': '00 00 11 11',
    '▌': '10 10 10 10',
    '▘': '10 10 00 00',
    '▝': '01 01 00 00',
    '▖': '00 00 10 10',
    '▗': '00 00 01 01',
    '▂': '00 00 00 11',
    '▆': '00 11 11 11',
  }).map(([glyph, eighths]) => [glyph.charCodeAt(0), Array.from(eighths.replaceAll(' ', ''), Number)]),
);

/** A quarter more ink each. */
export const SHADES = codePoints('░▒▓█');

/** Block characters: two colours a cell, split the way that fits best. With too few colours for that, shades. */
export const blocks: GlyphStyle = {
  grids: [
    [2, 4],
    [2, 2],
  ],
  needsGeometry: false,
  needsContrast: true,
  createPainter() {
    const light = new MeanLight();
    const split = new CellSplit();
    return (samples, look, cells) =>
      look.palette.hasShades ? drawTwoColors(samples, look, cells, split) : drawShades(samples, look, cells, light);
  },
};

function drawShades(samples: Samples, { invert, palette, contrast }: Look, cells: Cells, light: MeanLight): void {
  for (let row = 0, cell = 0; row < cells.rows; row++) {
    for (let column = 0; column < cells.columns; column++, cell++) {
      const { red, green, blue, coverage, luminance } = light.measure(samples, column, row);
      if (coverage < 0.5) continue;
      cells.set(cell, pickGlyph(SHADES, contrast.level(luminance), invert), palette.hue(red, green, blue));
    }
  }
}

/** Coverage outweighs colour, so that a silhouette is followed before any shading inside it. */
const COVERAGE_WEIGHT = 16;
/** A split must gain this much over the plain half block, or smooth areas would be speckled with shapes. */
const MIN_GAIN = 0.002;

const GLYPHS = [...BLOCKS.keys()];
/** For each block, where its filled eighths start in a cell's array of four floats an eighth. */
const FILLED = [...BLOCKS.values()].map((eighths) => eighths.flatMap((isFilled, i) => (isFilled ? [4 * i] : [])));
const ALL = Array.from({ length: 8 }, (_, i) => 4 * i);

/** A cell's light: eighth by eighth, in all, and on each side of a block's edge. */
class CellSplit {
  readonly eighths = new Float32Array(32);
  readonly whole = new LightSum();
  readonly inside = new LightSum();
  readonly outside = new LightSum();
}

function drawTwoColors(samples: Samples, { palette, contrast }: Look, cells: Cells, split: CellSplit): void {
  const { linear, width, down } = samples;
  const { eighths, whole, inside, outside } = split;

  function inkOf({ red, green, blue, hits, count }: LightSum): Ink {
    if (hits < count / 2) return NO_INK;
    if (!palette.tint) return palette.exact(red / hits, green / hits, blue / hits);
    const brightness = contrast.level(luminance(red, green, blue) / hits) ** 2;
    return palette.exact(palette.tint[0] * brightness, palette.tint[1] * brightness, palette.tint[2] * brightness);
  }

  for (let row = 0, cell = 0; row < cells.rows; row++) {
    for (let column = 0; column < cells.columns; column++, cell++) {
      for (let y = 0; y < 4; y++) {
        const start = 4 * ((row * down + ((y * down) >> 2)) * width + 2 * column);
        for (let i = 0; i < 8; i++) eighths[8 * y + i] = linear[start + i];
      }
      if (whole.sum(eighths, ALL).hits === 0) continue;
      let best = 0;
      let bestFit = 0;
      for (let block = 0; block < FILLED.length; block++) {
        const fit = inside.sum(eighths, FILLED[block]).fit + outside.subtract(whole, inside).fit;
        if (block > 0 && fit <= bestFit + MIN_GAIN) continue;
        best = block;
        bestFit = fit;
      }
      const foreground = inkOf(inside.sum(eighths, FILLED[best]));
      const background = inkOf(outside.subtract(whole, inside));
      if (foreground !== NO_INK || background !== NO_INK) cells.set(cell, GLYPHS[best], foreground, background);
    }
  }
}

/** The total light in some of a cell's eighths. */
class LightSum {
  red = 0;
  green = 0;
  blue = 0;
  hits = 0;
  count = 0;

  /** Painting these eighths their mean colour leaves a squared error of some constant less this. */
  get fit(): number {
    return (this.red ** 2 + this.green ** 2 + this.blue ** 2 + COVERAGE_WEIGHT * this.hits ** 2) / this.count;
  }

  sum(eighths: Float32Array, starts: readonly number[]): this {
    this.red = this.green = this.blue = this.hits = 0;
    this.count = starts.length;
    for (const start of starts) {
      this.red += eighths[start];
      this.green += eighths[start + 1];
      this.blue += eighths[start + 2];
      this.hits += eighths[start + 3];
    }
    return this;
  }

  subtract(whole: LightSum, part: LightSum): this {
    this.red = whole.red - part.red;
    this.green = whole.green - part.green;
    this.blue = whole.blue - part.blue;
    this.hits = whole.hits - part.hits;
    this.count = whole.count - part.count;
    return this;
  }
}
