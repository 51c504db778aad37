import { luminance } from '../../maths/color.js';
import type { Frame } from '../../render/frame.js';

/** A percentile contrast stretch over all of a ramp, so that a dark or a pale scene still reads. */
export class Contrast {
  /** Whether almost every ray hits something, as it does in a room. */
  readonly fillsView: boolean;
  private readonly black: number;
  private readonly gain: number;

  /** `probes` are frames with `linear` light. */
  constructor(probes: readonly Frame[] = []) {
    const lightness: number[] = [];
    for (const { linear = [] } of probes) {
      for (let i = 0; i < linear.length; i += 4) {
        if (linear[i + 3] < 0.5) continue;
        lightness.push(Math.sqrt(luminance(linear[i], linear[i + 1], linear[i + 2]) / linear[i + 3]));
      }
    }
    this.fillsView = lightness.length > 0.95 * probes.reduce((pixels, { width, height }) => pixels + width * height, 0);
    const sorted = Float32Array.from(lightness).sort();
    const percentile = (share: number) => sorted[Math.floor(share * sorted.length)] ?? 0;
    const white = percentile(0.99) || 1;
    // An evenly lit surface has no range to stretch, and should look bright.
    this.black = Math.min(percentile(0.03), 0.8 * white);
    this.gain = 1 / (white - this.black);
  }

  /** How bright a luminance should look, from 0 to 1. */
  level(luminance: number): number {
    return Math.max(0, Math.min(1, (Math.sqrt(luminance) - this.black) * this.gain));
  }
}
