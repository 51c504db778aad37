import {
  absolute,
  add,
  along,
  choose,
  div,
  Four,
  max4,
  min4,
  mul,
  scale,
  signBits,
  splat,
  sub,
  Vec,
  vec,
  xOf,
  yOf,
  zero,
  zOf,
} from './vector';

export const PI: f32 = <f32>Math.PI;
/** The most that one float32 operation is off by, as a share of its result. */
export const ROUNDING: f32 = 1.0 / 16777216.0;
export const FAR: f32 = 1e30;

export function minf(a: f32, b: f32): f32 {
  return xOf(min4(splat(a), splat(b)));
}

export function maxf(a: f32, b: f32): f32 {
  return xOf(max4(splat(a), splat(b)));
}

/** Clamps to 0..1. NaN becomes 0. */
export function saturate(value: f32): f32 {
  return minf(1, maxf(0, value));
}

export function square(value: f32): f32 {
  return value * value;
}

/** A square root that forgives rounding just below zero. */
export function safeSqrt(value: f32): f32 {
  return sqrt<f32>(maxf(0, value));
}

export function fraction(value: f32): f32 {
  return value - floor<f32>(value);
}

export function lerp(a: f32, b: f32, share: f32): f32 {
  return a + (b - a) * share;
}

export function smoothstep(from: f32, to: f32, value: f32): f32 {
  const t = saturate((value - from) / (to - from));
  return t * t * (<f32>3 - t - t);
}

/** log2 to within 0.09, read off the float's bits: enough to pick a mip level. */
export function roughLog2(value: f32): f32 {
  return <f32>(reinterpret<i32>(value) - 0x3f800000) / 8388608;
}

/** log2 of each lane, to within 1e-7. */
export function log2(values: v128): v128 {
  const x = max4(splat(1e-30), values);
  // x is 2^whole times a number near 1, whose logarithm is twice an artanh.
  const whole = i32x4.shr_s(i32x4.sub(x, splat(<f32>Math.SQRT1_2)), 23);
  const rest = i32x4.sub(x, i32x4.shl(whole, 23));
  const t = div(sub(rest, splat(1)), add(rest, splat(1)));
  let series = zero();
  for (let term: f32 = 7; term > 0; term -= 2) series = add(splat(<f32>1 / term), mul(mul(t, t), series));
  return along(f32x4.convert_i32x4_s(whole), mul(t, series), <f32>Math.LOG2E * 2);
}

/** 2 to the power of each lane, none of which is above 127, to within 2e-5 of the result. */
export function exp2(powers: v128): v128 {
  const x = max4(splat(-126), powers);
  const whole = f32x4.nearest(x);
  const rest = scale(sub(x, whole), <f32>Math.LN2);
  let series = splat(1);
  for (let term: f32 = 5; term > 0; term--) series = add(splat(1), mul(scale(rest, <f32>1 / term), series));
  return mul(series, i32x4.shl(i32x4.add(i32x4.trunc_sat_f32x4_s(whole), i32x4.splat(127)), 23));
}

/** The cosines of four angles in turns, to within 4e-6. */
export function cosines(turns: Four): Four {
  // Fold each angle into the quarter turn either side of zero, where the sine's Taylor series is quick.
  const x = mul(sub(splat(0.25), absolute(sub(turns, f32x4.nearest(turns)))), splat(PI * 2));
  const x2 = mul(x, x);
  let series = add(splat(-1.0 / 5040.0), mul(x2, splat(1.0 / 362880.0)));
  series = add(splat(1.0 / 120.0), mul(x2, series));
  series = add(splat(-1.0 / 6.0), mul(x2, series));
  return add(x, mul(mul(x, x2), series));
}

/** (cos, sin) of an angle in turns. */
export function circle(turns: f32): Vec {
  return cosines(sub(splat(turns), f32x4(0, 0.25, 0, 0)));
}

/** Four atan2s in turns, from −½ to ½, by Abramowitz and Stegun's formula 4.4.47. */
export function turnsOf(y: Four, x: Four): Four {
  const width = absolute(x);
  const height = absolute(y);
  const t = div(min4(width, height), max4(max4(width, height), splat(1e-30)));
  const s = mul(t, t);
  let series = add(mul(s, sub(scale(s, 0.0208351), splat(0.085133))), splat(0.180141));
  series = add(mul(s, sub(mul(s, series), splat(0.3302995))), splat(0.999866));
  let turns = div(mul(series, t), splat(PI * 2));
  turns = choose(f32x4.gt(height, width), sub(splat(0.25), turns), turns);
  return v128.or(choose(f32x4.lt(x, zero()), sub(splat(0.5), turns), turns), signBits(y));
}

/** A unit vector at right angles to a unit normal (Duff et al., "Building an Orthonormal Basis, Revisited"). */
export function tangentOf(normal: Vec): Vec {
  const sign = copysign<f32>(1, zOf(normal));
  const x = xOf(normal) * sign;
  const k = -x / (sign + zOf(normal));
  return vec(xOf(normal) * k + 1, yOf(normal) * k, -x);
}
