import { quantize } from 'gifenc/dist/gifenc.esm.js';
import { ditherThreshold } from './bayer.js';
import type { Picture } from './png.js';

/** The palette entry that shows what lies beneath. */
export const CLEAR = 0;
/** GIF's transparency is all or nothing. */
const MIN_ALPHA = 128;
/** Dithering hides a difference of this much in a channel. */
const MAX_MISFIT = 16;

/** One palette for a whole animation, so that colours don't flicker from frame to frame. */
export class GifPalette {
  /** Red, green and blue for each entry. */
  readonly colors: number[][];
  /** For each cube of 4×4×4 colours, once it is met: the nearest entry, and the best one to mix with it. */
  private readonly pairs = new Uint8Array(2 << 18);
  /** The commonest colour, most likely the background. It is entry 1, and is never dithered. */
  private readonly backdrop: number;

  constructor(probes: readonly Picture[], size = 256) {
    const pixels = visiblePixels(probes);
    this.backdrop = commonest(pixels);
    const others = pixels.filter((pixel) => pixel !== this.backdrop);
    const backdrop = [0, 8, 16].map((shift) => (this.backdrop >> shift) & 255);
    const spare = size >= 4 * SPARE_COLORS.length ? SPARE_COLORS : [];
    const fitted = others.length > 0 ? quantize(new Uint8Array(others.buffer), size - 2 - spare.length) : [];
    this.colors = [backdrop, backdrop, ...fitted, ...spare];
  }

  /** Each pixel's palette entry. With `dither`, a colour between two entries becomes an ordered mix of them. */
  index({ width, height, data }: Picture, dither: boolean): Uint8Array {
    const { colors, pairs, backdrop } = this;
    const indices = new Uint8Array(width * height);
    for (let y = 0, pixel = 0; y < height; y++) {
      for (let x = 0; x < width; x++, pixel++) {
        if (data[4 * pixel + 3] < MIN_ALPHA) continue;
        const red = data[4 * pixel];
        const green = data[4 * pixel + 1];
        const blue = data[4 * pixel + 2];
        if ((red | (green << 8) | (blue << 16)) === backdrop) {
          indices[pixel] = 1;
          continue;
        }
        const pair = 2 * (((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2));
        if (pairs[pair] === CLEAR) this.findPair(pair, (red & ~3) + 1.5, (green & ~3) + 1.5, (blue & ~3) + 1.5);
        const isMixed =
          dither && mixShare(colors[pairs[pair]], colors[pairs[pair + 1]], red, green, blue) > ditherThreshold(x, y);
        indices[pixel] = pairs[isMixed ? pair + 1 : pair];
      }
    }
    return indices;
  }

  /** Whether nearly all of a picture's colours are close to an entry. */
  suits(picture: Picture): boolean {
    const pixels = visiblePixels([picture]);
    const step = (pixels.length >> 12) | 1;
    let misfits = 0;
    for (let at = 0; at < pixels.length; at += step) {
      const color = [0, 8, 16].map((shift) => (pixels[at] >> shift) & 255);
      const entry = this.colors[this.nearest(color[0], color[1], color[2], CLEAR)];
      if (color.some((channel, i) => Math.abs(channel - entry[i]) > MAX_MISFIT)) misfits++;
    }
    return misfits * step <= pixels.length / 500;
  }

  private findPair(pair: number, red: number, green: number, blue: number): void {
    const nearest = this.nearest(red, green, blue, CLEAR);
    const [r, g, b] = this.colors[nearest];
    this.pairs[pair] = nearest;
    // The best partner lies on the far side of the colour.
    this.pairs[pair + 1] = this.nearest(3 * red - 2 * r, 3 * green - 2 * g, 3 * blue - 2 * b, nearest);
  }

  private nearest(red: number, green: number, blue: number, except: number): number {
    let best = 1;
    let minError = Infinity;
    for (let entry = 1; entry < this.colors.length; entry++) {
      const color = this.colors[entry];
      const error = (color[0] - red) ** 2 + (color[1] - green) ** 2 + (color[2] - blue) ** 2;
      if (error >= minError || entry === except) continue;
      minError = error;
      best = entry;
    }
    return best;
  }
}

/** The corners, edges and faces of the colour cube, for anything that shows only between probes. */
const SPARE_COLORS = [0, 128, 255].flatMap((r, _, levels) => levels.flatMap((g) => levels.map((b) => [r, g, b])));

/** How far along the way from `from` to `to` a colour lies. */
function mixShare(from: number[], to: number[], red: number, green: number, blue: number): number {
  const r = to[0] - from[0];
  const g = to[1] - from[1];
  const b = to[2] - from[2];
  return ((red - from[0]) * r + (green - from[1]) * g + (blue - from[2]) * b) / (r * r + g * g + b * b || 1);
}

/** At most about 100,000 pixels of each picture, as 0xBBGGRR. */
function visiblePixels(pictures: readonly Picture[]): Uint32Array {
  const pixels: number[] = [];
  for (const { width, height, data } of pictures) {
    const step = 4 * (Math.floor((width * height) / 100_000) | 1);
    for (let i = 0; i < data.length; i += step) {
      if (data[i + 3] >= MIN_ALPHA) pixels.push(data[i] | (data[i + 1] << 8) | (data[i + 2] << 16));
    }
  }
  return Uint32Array.from(pixels);
}

function commonest(values: Uint32Array): number {
  const sorted = values.toSorted();
  let best = sorted[0] ?? 0;
  for (let i = 1, longestRun = 1; i < sorted.length; i++) {
    if (sorted[i] !== sorted[i - longestRun]) continue;
    best = sorted[i];
    longestRun++;
  }
  return best;
}
