import { srgbToLinear } from '../maths/color.js';
import type { Image } from '../scene/image.js';
import type { Material } from '../scene/scene.js';

export type ImageTexture = NonNullable<Material['normalTexture']>;

/** For parts that a file gives no material. It is dark enough to stand out from a pale page. */
export const plainMaterial: Material = { color: [0.2, 0.34, 0.56], roughness: 0.42 };

/** For parts that have only vertex colours or a texture, which multiply it. */
export const whiteMaterial: Material = { color: [1, 1, 1], roughness: 0.6 };

/** Files stray outside 0 to 1, and scenes do not accept that. */
export function toFraction(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}

export function toRgb(values: ArrayLike<number>): [number, number, number] {
  return [toFraction(values[0]), toFraction(values[1]), toFraction(values[2])];
}

/** A glow of any strength, as a colour and an intensity. */
export function toEmission(values: number[]): Material {
  const emissionIntensity = Math.max(1, ...values);
  return { emission: toRgb(values.map((value) => value / emissionIntensity)), emissionIntensity };
}

/** Files disagree with their own types on what white is, so the values decide. */
export function whiteOf(srgb: ArrayLike<number>, isWhole: boolean): number {
  let largest = 0;
  for (let i = 0; i < srgb.length; i++) if (srgb[i] > largest) largest = srgb[i];
  return largest >= 256 ? 65535 : largest > 2 || isWhole ? 255 : 1;
}

/** Turns sRGB triples into linear RGBA. */
export function toLinearColors(srgb: ArrayLike<number>, isWhole = false): Float32Array {
  const white = whiteOf(srgb, isWhole);
  const colors = new Float32Array((srgb.length / 3) * 4).fill(1);
  for (let from = 0, to = 0; from < srgb.length; to++) {
    for (let channel = 0; channel < 3; channel++) colors[to++] = srgbToLinear(toFraction(srgb[from++] / white));
  }
  return colors;
}

type Pixel = Uint8ClampedArray;

/** Makes one picture from two of any sizes, pixel by pixel. One that is left out is white. */
export function combineImages(
  first: Image | undefined,
  second: Image | undefined,
  combine: (first: Pixel, second: Pixel, result: Pixel) => void,
): Image {
  const area = (image?: Image) => (image ? image.width * image.height : 0);
  const { width = 1, height = 1 } = (area(first) > area(second) ? first : second) ?? {};
  const [a, b, result] = [0, 0, 0].map(() => new Uint8ClampedArray(4).fill(255));
  const sample = (image: Image, x: number, y: number, pixel: Pixel) => {
    const at = 4 * (Math.floor((y * image.height) / height) * image.width + Math.floor((x * image.width) / width));
    for (let channel = 0; channel < 4; channel++) pixel[channel] = image.data[at + channel];
  };
  const data = new Uint8Array(4 * width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (first) sample(first, x, y, a);
      if (second) sample(second, x, y, b);
      combine(a, b, result);
      for (let channel = 0; channel < 4; channel++) data[at++] = result[channel];
    }
  }
  return { width, height, data };
}
