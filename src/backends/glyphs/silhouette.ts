import { BLOCKS, type Mask } from './block-elements.js';
import type { Samples } from './style.js';

const GLYPHS = [...BLOCKS.keys()];
/** The top and bottom half of each block's mask, so that two words compare all of it. */
const HALVES = new Int32Array(Uint8Array.from([...BLOCKS.values()].flatMap((mask) => [...mask])).buffer);
const AREAS = GLYPHS.map((_, block) => popcount(HALVES[2 * block]) + popcount(HALVES[2 * block + 1]));

/** A cell's samples, two across and up to four down, with a border of one. */
const STRIDE = 4;
/** How far a sample stays on its own side of the contour, whatever the blur says. This keeps thin parts and corners. */
const MIN_MARGIN = 0.12;

/**
 * Fits a block to the silhouette in a cell, more finely than it was sampled: hits and misses are blurred, and the contour
 * at a half is read off on a grid of 8 × 8. A staircase of samples becomes a slope. One object is reused for every cell.
 */
export class SilhouetteFit {
  glyph = 0;
  /** Whether the object is the part of the cell that the glyph leaves bare. */
  isReversed = false;
  /** How much of that part the object truly covers. It is 0 if the cell is best left empty. */
  coverage = 0;
  private readonly field = new Float32Array(STRIDE * 6);
  private readonly mask: Mask = new Uint8Array(8);
  private readonly halves = new Int32Array(this.mask.buffer);

  fit(samples: Samples, column: number, row: number, canReverse: boolean): this {
    this.blur(samples, column, row);
    this.contour(samples.down);
    const top = this.halves[0];
    const bottom = this.halves[1];
    const area = popcount(top) + popcount(bottom);
    let minError = area;
    this.coverage = 0;
    for (let block = 0; block < GLYPHS.length; block++) {
      const error = popcount(top ^ HALVES[2 * block]) + popcount(bottom ^ HALVES[2 * block + 1]);
      const isReversed = canReverse && error > 32;
      if ((isReversed ? 64 - error : error) >= minError) continue;
      minError = isReversed ? 64 - error : error;
      this.glyph = GLYPHS[block];
      this.isReversed = isReversed;
      this.coverage = Math.min(1, area / (isReversed ? 64 - AREAS[block] : AREAS[block]));
    }
    return this;
  }

  /** A 3 × 3 tent filter, which leaves the field positive inside the object. */
  private blur({ linear, width, height, down }: Samples, column: number, row: number): void {
    for (let j = 0; j < down + 2; j++) {
      const y = Math.max(0, Math.min(height - 1, row * down + j - 1));
      const above = y > 0 ? -4 * width : 0;
      const below = y + 1 < height ? 4 * width : 0;
      for (let i = 0; i < STRIDE; i++) {
        const x = Math.max(0, Math.min(width - 1, 2 * column + i - 1));
        const at = 4 * (y * width + x) + 3;
        const left = x > 0 ? -4 : 0;
        const right = x + 1 < width ? 4 : 0;
        const sum = tent(linear, at + above, left, right) + tent(linear, at + below, left, right);
        const value = (sum + 2 * tent(linear, at, left, right)) / 16 - 0.5;
        this.field[j * STRIDE + i] = linear[at] < 0.5 ? Math.min(value, -MIN_MARGIN) : Math.max(value, MIN_MARGIN);
      }
    }
  }

  /** Fills the mask where the bilinear field is positive. */
  private contour(down: number): void {
    const { field, mask } = this;
    for (let y = 0; y < 8; y++) {
      const place = ((y + 0.5) * down) / 8 + 0.5;
      const above = place | 0;
      const share = place - above;
      const start = STRIDE * above;
      let bits = 0;
      for (let x = 0; x < 8; x++) {
        const at = start + ((x + 2) >> 2);
        const left = field[at] + share * (field[at + STRIDE] - field[at]);
        const right = field[at + 1] + share * (field[at + 1 + STRIDE] - field[at + 1]);
        if (left + ((((x + 2) & 3) + 0.5) / 4) * (right - left) > 0) bits |= 1 << x;
      }
      mask[y] = bits;
    }
  }
}

function popcount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function tent(values: Float32Array, at: number, left: number, right: number): number {
  return values[at + left] + 2 * values[at] + values[at + right];
}
