import { circle, safeSqrt, tangentOf } from './scalar';
import { along, cross, scale, Vec, xOf, yOf } from './vector';

/** Mixes the bits of a number (Wellons' "lowbias32" constants). */
export function hash(value: u32): u32 {
  let x = (value ^ (value >>> 16)) * 0x7feb352d;
  x = (x ^ (x >>> 15)) * 0x846ca68b;
  return x ^ (x >>> 16);
}

/** The top 24 bits as a number in [0, 1). */
export function toUnit(bits: u32): f32 {
  return <f32>(<i32>(bits >>> 8)) / 16777216;
}

/** Four independent numbers in [0, 1). They are quicker than `sobol`, for where an even spread doesn't help. */
export function noise(index: i32, key: u32): Vec {
  let bits = i32x4.mul(i32x4.splat(hash(key + hash(index))), i32x4(0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x846ca68b));
  return toUnits(bits);
}

function toUnits(bits: v128): Vec {
  return scale(f32x4.convert_i32x4_s(i32x4.shr_u(bits, 8)), 1.0 / 16777216.0);
}

export function reverseBits(v: v128): v128 {
  const reversedNibbles = i8x16(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
  const nibble = i8x16.splat(15);
  const low = i8x16.swizzle(reversedNibbles, v128.and(v, nibble));
  const high = i8x16.swizzle(reversedNibbles, v128.and(i32x4.shr_u(v, 4), nibble));
  const bytes = v128.or(i32x4.shl(low, 4), high);
  return i8x16.shuffle(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
}

/** Flips each bit by a hash of the bits below it: on reversed bits, Owen scrambling (Laine and Karras, 2011). */
function scramble(bits: v128, seeds: v128): v128 {
  let x = i32x4.add(bits, seeds);
  x = v128.xor(x, i32x4.mul(x, i32x4.splat(0x6c50b47c)));
  x = v128.xor(x, i32x4.mul(x, i32x4.splat(0xb82f1e52)));
  x = v128.xor(x, i32x4.mul(x, i32x4.splat(0xc7afe638)));
  return v128.xor(x, i32x4.mul(x, i32x4.splat(0x8d22f6e6)));
}

function foldBits(x: v128, mask: i32, shift: i32): v128 {
  return v128.xor(x, v128.and(i32x4.shr_u(x, shift), i32x4(0, mask, 0, mask)));
}

/**
 * Four numbers in [0, 1): two well-spread pairs, (x, y) and (z, w). Each pair is point `index` of its own shuffled,
 * scrambled copy of Sobol's sequence, chosen by `key` (Burley, "Practical Hash-based Owen Scrambling", 2020).
 */
export function sobol(index: i32, key: u32): Vec {
  let seeds = i32x4.mul(i32x4.splat(hash(key)), i32x4(0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f));
  seeds = v128.xor(seeds, i32x4.shr_u(seeds, 15));
  const pairSeeds = i32x4.mul(v128.shuffle<i32>(seeds, seeds, 1, 1, 3, 3), i32x4.splat(0x165667b1));
  let bits = reverseBits(scramble(reverseBits(i32x4.splat(index)), pairSeeds));
  // Sobol's first dimension is the index itself; the second multiplies it by Pascal's triangle, modulo 2.
  bits = foldBits(foldBits(bits, 0x55555555, 1), 0x33333333, 2);
  bits = foldBits(foldBits(foldBits(bits, 0x0f0f0f0f, 4), 0x00ff00ff, 8), 0x0000ffff, 16);
  return toUnits(reverseBits(scramble(bits, seeds)));
}

/** Maps the unit square evenly onto the unit disc that faces `normal`. */
export function sampleDisc(normal: Vec, area: f32, turns: f32): Vec {
  const tangent = tangentOf(normal);
  const point = scale(circle(turns), safeSqrt(area));
  return along(scale(tangent, xOf(point)), cross(normal, tangent), yOf(point));
}

/** Maps the unit square onto directions round `normal`, with pdf cos θ / π. */
export function sampleCosineHemisphere(normal: Vec, area: f32, turns: f32): Vec {
  return along(sampleDisc(normal, area, turns), normal, safeSqrt(<f32>1 - area));
}

/** The golden angle in turns. Points that each turn by it, moving outward, cover a disc evenly (Vogel's spiral). */
export const GOLDEN_TURN: f32 = 0.381966;
