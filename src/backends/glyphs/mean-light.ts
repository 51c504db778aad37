import { luminance } from '../../maths/color.js';
import type { Samples } from './style.js';

/** The average colour of whatever a cell's rays hit. One object is reused for every cell. */
export class MeanLight {
  red = 0;
  green = 0;
  blue = 0;
  /** The share of the cell that was hit. */
  coverage = 0;

  get luminance(): number {
    return luminance(this.red, this.green, this.blue);
  }

  measure({ linear, width, across, down }: Samples, column: number, row: number): this {
    let red = 0;
    let green = 0;
    let blue = 0;
    let hits = 0;
    for (let y = row * down; y < (row + 1) * down; y++) {
      const start = 4 * (y * width + column * across);
      for (let i = start; i < start + 4 * across; i += 4) {
        red += linear[i];
        green += linear[i + 1];
        blue += linear[i + 2];
        hits += linear[i + 3];
      }
    }
    const scale = hits > 0 ? 1 / hits : 0;
    this.red = red * scale;
    this.green = green * scale;
    this.blue = blue * scale;
    this.coverage = hits / (across * down);
    return this;
  }
}
