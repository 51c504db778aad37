import { linearToSrgb, srgbToLinear } from '../maths/color.js';
import type { Image } from '../scene/image.js';
import { decompress } from './texture-opener.js';

/** A mip level of a texture, as one material reads it. */
export interface Reduction {
  level: number;
  encoding: 'srgb' | 'linear';
  /** Whether texels count by their alpha, so that the colours of hidden ones don't show. */
  weighsByAlpha: boolean;
}

/** Leaves a colour even where every texel is clear. */
const MIN_WEIGHT = 1 / 256;

/** Decodes a compressed texture, and keeps only one mip level. There is no image if it is damaged. */
export async function decodeReduced(texture: Image, reduction: Reduction) {
  const warnings: string[] = [];
  const whole = await decompress(texture, (message) => warnings.push(message));
  return { image: whole && reduction.level > 0 ? reduceImage(whole, reduction) : whole, warnings };
}

/** A box filter in linear light, like the kernel's, but in one step. */
export function reduceImage(source: Image, { level, encoding, weighsByAlpha }: Reduction): Image {
  const [width, height] = [source.width, source.height].map((side) => Math.max(1, side >> level));
  const [decode, encode] = encoding === 'srgb' ? [srgbToLinear, linearToSrgb] : [Number, Number];
  const toLinear = Float64Array.from({ length: 256 }, (_, byte) => decode(byte / 255));
  const weights = Float64Array.from({ length: 256 }, (_, alpha) => (weighsByAlpha ? alpha + MIN_WEIGHT : 1));
  const toByte = Uint8ClampedArray.from({ length: 65_536 }, (_, step) => 255 * encode(step / 65_535));
  const columns = Int32Array.from({ length: width + 1 }, (_, x) => Math.round((x * source.width) / width));
  const texels = source.data;
  const data = new Uint8ClampedArray(4 * width * height);

  function fillRow(y: number, top: number, bottom: number): void {
    for (let x = 0, to = 4 * y * width; x < width; x++, to += 4) {
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      let total = 0;
      for (let row = top; row < bottom; row++) {
        const end = 4 * (row * source.width + columns[x + 1]);
        for (let at = 4 * (row * source.width + columns[x]); at < end; at += 4) {
          const weight = weights[texels[at + 3]];
          red += weight * toLinear[texels[at]];
          green += weight * toLinear[texels[at + 1]];
          blue += weight * toLinear[texels[at + 2]];
          alpha += texels[at + 3];
          total += weight;
        }
      }
      const scale = 65_535 / total;
      data[to] = toByte[(red * scale + 0.5) | 0];
      data[to + 1] = toByte[(green * scale + 0.5) | 0];
      data[to + 2] = toByte[(blue * scale + 0.5) | 0];
      data[to + 3] = alpha / ((bottom - top) * (columns[x + 1] - columns[x]));
    }
  }

  const rowAt = (y: number): number => Math.round((y * source.height) / height);
  for (let y = 0; y < height; y++) fillRow(y, rowAt(y), rowAt(y + 1));
  return { width, height, data };
}
