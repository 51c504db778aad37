import { readFileSync } from 'node:fs';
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
