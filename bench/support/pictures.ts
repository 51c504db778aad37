import { readFileSync } from 'node:fs';
import { convertLrgbToRgb, convertRgbToLrgb } from 'culori/fn';
import { PNG } from 'pngjs';

/** sRGB bytes, four a pixel. A `Frame` is one. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

export function readPng(path: string): Picture {
  return PNG.sync.read(readFileSync(path));
}

/** For each pixel, the largest difference in red, green or blue, out of 255. */
export function differences(first: Picture, second: Picture): Uint8Array {
  if (first.width !== second.width || first.height !== second.height) throw new Error('The pictures differ in size.');
  const gap = (at: number): number => Math.abs(first.data[at] - second.data[at]);
  return new Uint8Array(first.width * first.height).map((_, pixel) =>
    Math.max(gap(pixel * 4), gap(pixel * 4 + 1), gap(pixel * 4 + 2)),
  );
}

/** The share of pixels that differ by no more than `tolerance`, out of 255. */
export function shareWithin(first: Picture, second: Picture, tolerance: number): number {
  const gaps = differences(first, second);
  return gaps.reduce((count, gap) => count + Number(gap <= tolerance), 0) / gaps.length;
}

/** The root mean square of `differences`. */
export function rmsError(picture: Picture, reference: Picture): number {
  const gaps = differences(picture, reference);
  return Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0) / gaps.length);
}

const linearOfByte = Float64Array.from({ length: 256 }, (_, byte) => convertRgbToLrgb({ r: byte / 255, g: 0, b: 0 }).r);

/** Linear RGBA floats, clipped and encoded. */
export function fromLight(light: Float32Array, width: number): Picture {
  const encode = (value: number) =>
    Math.round(255 * convertLrgbToRgb({ r: Math.min(Math.max(value, 0), 1), g: 0, b: 0 }).r);
  return { width, height: light.length / 4 / width, data: Uint8Array.from(light, encode) };
}

/** The picture with no sRGB curve. */
export function toLinearBytes(picture: Picture): Picture {
  return { ...picture, data: picture.data.map((byte) => Math.round(linearOfByte[byte] * 255)) };
}

/** Averages each square of `factor` × `factor` pixels in linear light. */
export function shrink({ width, height, data }: Picture, factor: number): Picture {
  const small = { width: width / factor, height: height / factor };
  const sums = new Float64Array(small.width * small.height * 4);
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const to = (Math.floor(y / factor) * small.width + Math.floor(x / factor)) * 4;
      for (let channel = 0; channel < 4; channel++) sums[to + channel] += linearOfByte[data[from++]];
    }
  }
  const toByte = (sum: number): number => Math.round(convertLrgbToRgb({ r: sum / factor ** 2, g: 0, b: 0 }).r * 255);
  return { ...small, data: new Uint8Array(sums.length).map((_, at) => toByte(sums[at])) };
}

/** The share of pixels that are unlike the top left one, which shows the background. */
export function shareDrawn(picture: Picture): number {
  return 1 - shareWithin(picture, { ...picture, data: picture.data.map((_, at) => picture.data[at % 4]) }, 8);
}
