// How <multiproperties> blends its layers, by chapter 5 of the materials extension. Colours are sRGB 0xRRGGBBAA.
import { linearToSrgb, srgbToLinear } from '../../maths/color.js';
import type { Image } from '../../scene/image.js';

const linear = Float64Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));
const channelOf = (color: number, channel: number) => linear[(color >>> (24 - 8 * channel)) & 255];
const toByte = (value: number) => Math.round(255 * linearToSrgb(value));

export const WHITE = 0xffffffff;

export const toLinear = (color: number): [number, number, number] => [
  channelOf(color, 0),
  channelOf(color, 1),
  channelOf(color, 2),
];

export function fromLinear(rgb: ArrayLike<number>): number {
  return ((toByte(rgb[0]) << 24) | (toByte(rgb[1]) << 16) | (toByte(rgb[2]) << 8) | 255) >>> 0;
}

export interface Stack {
  /** Whether the first layer is a material, which shows through whatever the rest come to. */
  isOnMaterial: boolean;
  /** For each layer, whether it multiplies those below it. Otherwise it is mixed in by its alpha. */
  multiplies: readonly boolean[];
}

const sum = new Float64Array(3);

/** The opaque colour that layers of these colours make. */
export function blend(colors: readonly number[], { isOnMaterial, multiplies }: Stack): number {
  const first = Number(isOnMaterial && colors.length > 1);
  let coverage = first === 1 && !multiplies[1] ? (colors[1] & 255) / 255 : 1;
  for (let i = 0; i < 3; i++) sum[i] = channelOf(colors[first], i);
  for (let layer = first + 1; layer < colors.length; layer++) {
    const alpha = (colors[layer] & 255) / 255;
    for (let i = 0; i < 3; i++) {
      const value = channelOf(colors[layer], i);
      sum[i] = multiplies[layer] ? value * sum[i] : value * alpha + sum[i] * (1 - alpha);
    }
    coverage = multiplies[layer] ? alpha * coverage : alpha + coverage * (1 - alpha);
  }
  for (let i = 0; i < 3; i++) sum[i] = sum[i] * coverage + channelOf(colors[0], i) * (1 - coverage);
  return fromLinear(sum);
}

/** Blends each texel, as the layer numbered `layer`, with the plain `colors` of the others. */
export function bake({ width, height, data }: Image, layer: number, colors: number[], stack: Stack): Image {
  const baked = new Uint8Array(data.length);
  const [from, to] = [new DataView(data.buffer, data.byteOffset), new DataView(baked.buffer)];
  let [previous, result] = [-1, 0];
  for (let at = 0; at < data.length; at += 4) {
    const texel = from.getUint32(at);
    if (texel !== previous) {
      colors[layer] = previous = texel;
      result = blend(colors, stack);
    }
    to.setUint32(at, result);
  }
  return { width, height, data: baked };
}
