import { luminance } from '../../maths/color.js';
import { type Cells, codePoints } from '../cells/cells.js';
import { type Ink, NO_INK } from '../cells/palette.js';
import { BLOCKS, isFilled, type Mask, SHADES } from './block-elements.js';
import { MeanLight } from './mean-light.js';
import { SilhouetteFit } from './silhouette.js';
import { type GlyphStyle, type Look, pickGlyph, type Samples } from './style.js';

/** Block characters: two colours a cell, split the way that fits best. With too few colours for that, shades. */
export const blocks: GlyphStyle = {
  grids: [
    [2, 4],
    [2, 2],
  ],
  drawsEdges: false,
  needsRelief: false,
  createPainter() {
    const scratch = { light: new MeanLight(), edge: new SilhouetteFit(), split: new CellSplit() };
    return (samples, look, cells) => drawBlocks(samples, look, cells, scratch);
  },
};

interface Scratch {
  light: MeanLight;
  edge: SilhouetteFit;
  split: CellSplit;
}

function drawBlocks(samples: Samples, look: Look, cells: Cells, { light, edge, split }: Scratch): void {
  const { hasShades } = look.palette;
  for (let row = 0, cell = 0; row < cells.rows; row++) {
    for (let column = 0; column < cells.columns; column++, cell++) {
      const hits = countHits(samples, column, row);
      if (hits === 0) continue;
      if (hits < 2 * samples.down) {
        drawEdge(edge.fit(samples, column, row, hasShades), light.measure(samples, column, row), look, cells, cell);
      } else if (hasShades) drawTwoColors(split.read(samples, column, row), look, cells, cell);
      else drawShade(light.measure(samples, column, row), look, cells, cell);
    }
  }
}

/** Counts whole samples, so that a veil that half covers each isn't taken for a silhouette. */
function countHits({ linear, width, down }: Samples, column: number, row: number): number {
  let hits = 0;
  for (let y = row * down; y < (row + 1) * down; y++) {
    const at = 4 * (y * width + 2 * column) + 3;
    hits += Number(linear[at] >= 0.5) + Number(linear[at + 4] >= 0.5);
  }
  return hits;
}

function drawShade({ red, green, blue, luminance }: MeanLight, look: Look, cells: Cells, cell: number): void {
  cells.set(cell, pickGlyph(SHADES, look.contrast.level(luminance), look.invert), look.palette.hue(red, green, blue));
}

function drawEdge(edge: SilhouetteFit, { red, green, blue }: MeanLight, look: Look, cells: Cells, cell: number): void {
  if (edge.coverage === 0) return;
  const ink = look.palette.hasShades
    ? inkOf(red, green, blue, look, edge.coverage)
    : look.palette.hue(red, green, blue);
  if (edge.isReversed) cells.set(cell, edge.glyph, NO_INK, ink);
  else cells.set(cell, edge.glyph, ink);
}

/** Where a block is larger than what it stands for, its colour fades toward the terminal's, which antialiases it. */
function inkOf(red: number, green: number, blue: number, { palette, contrast, invert }: Look, coverage = 1): Ink {
  if (palette.tint) {
    const brightness = contrast.level(luminance(red, green, blue)) ** 2;
    red = palette.tint[0] * brightness;
    green = palette.tint[1] * brightness;
    blue = palette.tint[2] * brightness;
  }
  const paper = invert ? 1 - coverage : 0;
  return palette.exact(red * coverage + paper, green * coverage + paper, blue * coverage + paper);
}

/** A split must gain this much over the plain half block, or smooth areas would be speckled with shapes. */
const MIN_GAIN = 0.002;

/** The blocks that split a cell between its samples. Swapping the colours gives their opposites. */
const GLYPHS = codePoints('▄▌▘▝▖▗▂▆');
const ALL = Array.from({ length: 8 }, (_, eighth) => 4 * eighth);
/** For each block, where its filled eighths start in a cell's array of four floats an eighth, two eighths to a row. */
const FILLED = GLYPHS.map((glyph) =>
  ALL.filter((_, eighth) => isFilled(BLOCKS.get(glyph) as Mask, 4 * (eighth & 1), eighth & 6)),
);

/** A cell's light: eighth by eighth, in all, and on each side of a block's edge. */
class CellSplit {
  readonly eighths = new Float32Array(32);
  readonly whole = new LightSum();
  readonly inside = new LightSum();
  readonly outside = new LightSum();
  /** The fit of a colour for each eighth, which no block can beat. */
  perfectFit = 0;

  read({ linear, width, down }: Samples, column: number, row: number): this {
    let squares = 0;
    for (let y = 0; y < 4; y++) {
      const start = 4 * ((row * down + ((y * down) >> 2)) * width + 2 * column);
      for (let i = 0; i < 8; i++) {
        this.eighths[8 * y + i] = linear[start + i];
        if ((i & 3) < 3) squares += linear[start + i] ** 2;
      }
    }
    this.perfectFit = squares;
    this.whole.sum(this.eighths, ALL);
    return this;
  }
}

function drawTwoColors(split: CellSplit, look: Look, cells: Cells, cell: number): void {
  const { eighths, whole, inside, outside, perfectFit } = split;
  let best = 0;
  let fitToBeat = -1;
  for (let block = 0; block < FILLED.length && fitToBeat < perfectFit; block++) {
    const fit = inside.sum(eighths, FILLED[block]).fit + outside.subtract(whole, inside).fit;
    if (fit <= fitToBeat) continue;
    best = block;
    fitToBeat = fit + MIN_GAIN;
  }
  const foreground = inside.sum(eighths, FILLED[best]).ink(look);
  cells.set(cell, GLYPHS[best], foreground, outside.subtract(whole, inside).ink(look));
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
    return (this.red ** 2 + this.green ** 2 + this.blue ** 2) / this.count;
  }

  ink(look: Look): Ink {
    return inkOf(this.red / this.hits, this.green / this.hits, this.blue / this.hits, look);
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
