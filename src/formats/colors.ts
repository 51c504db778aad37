import { srgbToLinear } from '../maths/color.js';
import type { Material } from '../scene/schema/material.js';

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

/** Emission of any strength, as a colour and an intensity. */
export function toEmission(values: number[]): Material {
  const emissionIntensity = Math.max(1, ...values);
  return { emission: toRgb(values.map((value) => value / emissionIntensity)), emissionIntensity };
}

/** Files disagree with their own types on what white is, so the values decide. */
export function whiteOf(srgb: ArrayLike<number>, isWhole: boolean): number {
  let largest = 0;
  for (let i = 0; i < srgb.length; i++) if (srgb[i] > largest && srgb[i] < Infinity) largest = srgb[i];
  return largest >= 256 ? 65535 : largest > 2 || isWhole ? 255 : 1;
}

const linearOfByte = new Float32Array(256).map((_, byte) => srgbToLinear(byte / 255));

/** Turns sRGB triples into linear RGBA. */
export function toLinearColors(srgb: ArrayLike<number>, isWhole = false): Float32Array {
  const white = whiteOf(srgb, isWhole);
  const colors = new Float32Array((srgb.length / 3) * 4).fill(1);
  for (let from = 0, to = 0; from < srgb.length; to++) {
    for (let channel = 0; channel < 3; channel++) {
      const value = srgb[from++];
      const isByte = white === 255 && value === (value & 255);
      colors[to++] = isByte ? linearOfByte[value] : srgbToLinear(toFraction(value / white));
    }
  }
  return colors;
}
