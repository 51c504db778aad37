import { Vec, vec } from '../maths/vector';

// The pixels of each 4×4 block share out one even set of directions, and a blur over the same area gathers them again
// (Keller and Heidrich, "Interleaved Sampling", 2001).

/** The dither of a block's pixel. */
export function interleavedDither(index: i32): Vec {
  return vec((<f32>index + 0.5) / 16, <f32>((index * 7) & 15) / 16, 0);
}

/** The blur is five pixels wide. Its two outer ones hold the same directions, so each counts half. */
export function blockWeight(offset: i32): f32 {
  return abs(offset) === 2 ? 0.5 : 1;
}
