import type { Arena } from '../engine/arena.js';
import * as kernel from '../generated/layout.js';

/** A round of training takes a path for every few pixels, and about this many at least, if there are as many pixels. */
const [PIXELS_PER_PATH, MIN_PATHS] = [4, 60_000];
/** A cell is as large as the part of the picture that starts this many of them. */
const PATHS_PER_CELL = 1000;
/** A picture's bounces land in a few times as many cells as it shows, and a slot that two cells share serves neither. */
const PIXELS_PER_SLOT = 8;

export function packRadianceCache(arena: Arena, pixels: number): number {
  const bits = Math.min(Math.max(Math.ceil(Math.log2(pixels / PIXELS_PER_SLOT)), 14), 19);
  const bytes = kernel.CacheCell.size << bits;
  const cells = arena.allocate(bytes);
  arena.heap.u8.fill(0, cells, cells + bytes);
  const stride = Math.min(Math.max(1, Math.round(pixels / MIN_PATHS)), PIXELS_PER_PATH);
  const cellPixels = Math.sqrt(PATHS_PER_CELL * stride);
  return arena.create(kernel.RadianceCache, {
    cells,
    bits,
    cellPixels,
    stride,
  }).address;
}
