// MTL and PLY name a picture and say nothing of how to sample it, so the picture itself decides.

import type { Image } from '../scene/image.js';
import type { Material } from '../scene/schema/material.js';
import type { PixelSource } from './texture-opener.js';

/** Pixel art and palettes, which would blur into a smear. */
const maxTinyPixels = 64 * 64;
/** Alpha this close to 0 or 255 is left by filtering or compression, and isn't meant as translucency. */
const margin = 16;

/** What a material takes from its colour map. A scan's vertex colours repeat its texture, and would darken it. */
export async function colorMap(image: Image, withPixels: PixelSource): Promise<Material> {
  const alphaMode = image.compressed?.isOpaque ? 'opaque' : alphaModeOf(await withPixels(image));
  return { texture: { image, nearest: isTiny(image) }, alphaMode, vertexColors: false };
}

export function isTiny({ width, height }: Image): boolean {
  return width * height <= maxTinyPixels;
}

/** A colour map's alpha cuts holes, or blends if it is more often partial than clear. All clear means it is unused. */
export function alphaModeOf({ data }: Image): 'opaque' | 'mask' | 'blend' {
  let clear = 0;
  let partial = 0;
  for (let i = 3; i < data.length; i += 4) {
    if (data[i] < margin) clear++;
    else if (data[i] <= 255 - margin) partial++;
  }
  if (clear + partial === 0 || clear === data.length / 4) return 'opaque';
  return partial > clear ? 'blend' : 'mask';
}

/** `bump` was meant for height maps, which are grey, but now mostly holds normal maps, which are blue. */
export function isNormalMap({ data }: Image): boolean {
  let blueness = 0;
  for (let i = 0; i < data.length; i += 4) blueness += data[i + 2] - data[i];
  return blueness / (data.length / 4) > 32;
}
