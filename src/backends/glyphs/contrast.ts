import { luminance } from '../../maths/color.js';
import type { Frame } from '../../render/frame.js';

/** A percentile contrast stretch over all of a ramp, so that a dark or a pale scene still reads. */
export class Contrast {
  /** Whether almost every ray hits something, as it does in a room. */
  readonly fillsView: boolean;
  /** From the nearest surfaces to the furthest, in scene units. */
  readonly depthSpan: number;
  /** The level of the middling surface. It is low where only highlights are bright, as on black gloss. */
  readonly median: number;
  /** How much of white the stretch takes off: near 0 if something is truly black. */
  readonly blackShare: number;
  private readonly black: number;
  private readonly gain: number;

  /** `probes` are frames with `linear` light and `geometry`. */
  constructor(probes: readonly Frame[] = []) {
    const lightness: number[] = [];
    const depths: number[] = [];
    for (const { linear = [], geometry = [] } of probes) {
      for (let i = 0; i < linear.length; i += 4) {
        if (linear[i + 3] < 0.5) continue;
        lightness.push(Math.sqrt(luminance(linear[i], linear[i + 1], linear[i + 2]) / linear[i + 3]));
        if (geometry[i + 3] > 0) depths.push(geometry[i + 3]);
      }
    }
    this.fillsView = lightness.length > 0.95 * probes.reduce((pixels, { width, height }) => pixels + width * height, 0);
    const [dark, middle, bright] = percentiles(lightness, 0.03, 0.5, 0.98);
    const white = bright || 1;
    // An evenly lit surface has no range to stretch, and should look bright.
    this.black = Math.min(dark, 0.8 * white);
    this.gain = 1 / (white - this.black);
    this.median = this.level(middle * middle);
    this.blackShare = this.black / white;
    const [near, far] = percentiles(depths, 0.03, 0.97);
    this.depthSpan = Math.max(far - near, 0.05 * far) || 1;
  }

  /** How bright a luminance should look, from 0 to 1. */
  level(luminance: number): number {
    return Math.max(0, Math.min(1, (Math.sqrt(luminance) - this.black) * this.gain));
  }
}

function percentiles(values: readonly number[], ...shares: number[]): number[] {
  const sorted = Float32Array.from(values).sort();
  return shares.map((share) => sorted[Math.floor(share * sorted.length)] ?? 0);
}
