/** A point, direction or colour in one SIMD register. The fourth lane is spare, or holds alpha. */
export type Vec = v128;
/** One quantity of four things side by side: four boxes, triangles or rays. */
export type Four = v128;

export function vec(x: f32, y: f32, z: f32): Vec {
  return vec4(x, y, z, 0);
}

export function vec4(x: f32, y: f32, z: f32, w: f32): Vec {
  return f32x4.replace_lane(f32x4.replace_lane(f32x4.replace_lane(f32x4.splat(x), 1, y), 2, z), 3, w);
}

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

export function zero(): v128 {
  return i32x4.splat(0);
}

export function xOf(v: Vec): f32 {
  return f32x4.extract_lane(v, 0);
}

export function yOf(v: Vec): f32 {
  return f32x4.extract_lane(v, 1);
}

export function zOf(v: Vec): f32 {
  return f32x4.extract_lane(v, 2);
}

export function wOf(v: Vec): f32 {
  return f32x4.extract_lane(v, 3);
}

export function withW(v: Vec, w: f32): Vec {
  return f32x4.replace_lane(v, 3, w);
}

export function splatX(v: Vec): Four {
  return v128.shuffle<f32>(v, v, 0, 0, 0, 0);
}

export function splatY(v: Vec): Four {
  return v128.shuffle<f32>(v, v, 1, 1, 1, 1);
}

export function splatZ(v: Vec): Four {
  return v128.shuffle<f32>(v, v, 2, 2, 2, 2);
}

export function splatW(v: Vec): Four {
  return v128.shuffle<f32>(v, v, 3, 3, 3, 3);
}

export function yzx(v: Vec): Vec {
  return v128.shuffle<f32>(v, v, 1, 2, 0, 3);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

export function negate(v: v128): v128 {
  return f32x4.neg(v);
}

export function absolute(v: v128): v128 {
  return f32x4.abs(v);
}

// pmin and pmax are one instruction each; f32x4.min and max spend several more on NaN. A NaN in `b` gives `a`.
export function min4(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function max4(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function scale(v: v128, factor: f32): v128 {
  return mul(v, splat(factor));
}

/** from + direction × distance */
export function along(from: Vec, direction: Vec, distance: f32): Vec {
  return add(from, scale(direction, distance));
}

export function mix(a: v128, b: v128, share: f32): v128 {
  return along(a, sub(b, a), share);
}

/** Takes `a` in the lanes where `mask` is set and `b` in the others. */
export function choose(mask: v128, a: v128, b: v128): v128 {
  return v128.bitselect(a, b, mask);
}

export function signBits(v: v128): v128 {
  return v128.xor(v, absolute(v));
}

export function isSame(a: Vec, b: Vec): bool {
  return (i32x4.bitmask(f32x4.eq(a, b)) & 7) === 7;
}

export function sum(v: Vec): f32 {
  return xOf(add(add(v, splatY(v)), splatZ(v)));
}

export function maxComponent(v: Vec): f32 {
  return xOf(max4(max4(v, splatY(v)), splatZ(v)));
}

export function minComponent(v: Vec): f32 {
  return xOf(min4(min4(v, splatY(v)), splatZ(v)));
}

export function dot(a: Vec, b: Vec): f32 {
  return sum(mul(a, b));
}

export function cross(a: Vec, b: Vec): Vec {
  return yzx(sub(mul(a, yzx(b)), mul(yzx(a), b)));
}

export function length(v: Vec): f32 {
  return sqrt<f32>(dot(v, v));
}

export function normalize(v: Vec): Vec {
  return div(v, splat(length(v)));
}

/** Bounces a direction off a surface. */
export function reflect(direction: Vec, normal: Vec): Vec {
  return along(direction, normal, dot(direction, normal) * -2);
}

/** A matrix, given as its three columns, times a vector. */
export function combine(xAxis: Vec, yAxis: Vec, zAxis: Vec, v: Vec): Vec {
  return dot4(xAxis, yAxis, zAxis, splatX(v), splatY(v), splatZ(v));
}

/** The value at barycentric (u, v) of a triangle whose corners hold a, b and c. */
export function interpolate(a: v128, b: v128, c: v128, u: f32, v: f32): v128 {
  return along(along(a, sub(b, a), u), sub(c, a), v);
}

export function luminance(color: Vec): f32 {
  return dot(color, f32x4(0.2126, 0.7152, 0.0722, 0));
}

/** Four dot products at once. */
export function dot4(ax: Four, ay: Four, az: Four, bx: Four, by: Four, bz: Four): Four {
  return add(add(mul(ax, bx), mul(ay, by)), mul(az, bz));
}

/** a d − b c: one component of four cross products. */
export function cross4(a: Four, b: Four, c: Four, d: Four): Four {
  return sub(mul(a, d), mul(b, c));
}

/** The same, worked out in doubles, where the products are exact. */
export function exactCross4(a: Four, b: Four, c: Four, d: Four): Four {
  const low = exactCross2(a, b, c, d);
  return v128.shuffle<f64>(low, exactCross2(highHalf(a), highHalf(b), highHalf(c), highHalf(d)), 0, 2);
}

function exactCross2(a: Four, b: Four, c: Four, d: Four): Four {
  const ad = f64x2.mul(f64x2.promote_low_f32x4(a), f64x2.promote_low_f32x4(d));
  return f32x4.demote_f64x2_zero(f64x2.sub(ad, f64x2.mul(f64x2.promote_low_f32x4(b), f64x2.promote_low_f32x4(c))));
}

export function manhattan(x: Four, y: Four, z: Four): Four {
  return add(add(absolute(x), absolute(y)), absolute(z));
}

/** The last two lanes, moved to the front. */
export function highHalf(v: v128): v128 {
  return v128.shuffle<f64>(v, v, 1, 1);
}

/** The minimum of the four lanes, in every lane. */
export function minLane(v: Four): Four {
  const pairs = min4(v, v128.shuffle<f32>(v, v, 1, 0, 3, 2));
  return min4(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
}

/** The maximum of the four lanes, in every lane. */
export function maxLane(v: Four): Four {
  const pairs = max4(v, v128.shuffle<f32>(v, v, 1, 0, 3, 2));
  return max4(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
}

/** Lane i of the result is lane `lanes[i]` of `v`. */
export function permute(v: Four, lanes: v128): Four {
  return i8x16.swizzle(v, i32x4.add(i32x4.mul(lanes, i32x4.splat(0x04040404)), i32x4.splat(0x03020100)));
}

/** One lane of `v`, in every lane. */
export function splatLane(v: Four, lane: i32): Four {
  return i8x16.swizzle(v, i32x4.splat(lane * 0x04040404 + 0x03020100));
}

/** A vector from the first lanes of three others. */
export function gather(x: Four, y: Four, z: Four): Vec {
  return v128.shuffle<f64>(v128.shuffle<f32>(x, y, 0, 4, 1, 5), v128.shuffle<f32>(z, zero(), 0, 4, 1, 5), 0, 2);
}

// Four vectors become three `Four`s: their x, their y and their z.

export function xLanes(a: Vec, b: Vec, c: Vec, d: Vec): Four {
  return v128.shuffle<f64>(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 0, 4, 1, 5), 0, 2);
}

export function yLanes(a: Vec, b: Vec, c: Vec, d: Vec): Four {
  return v128.shuffle<f64>(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 0, 4, 1, 5), 1, 3);
}

export function zLanes(a: Vec, b: Vec, c: Vec, d: Vec): Four {
  return v128.shuffle<f64>(v128.shuffle<f32>(a, b, 2, 6, 3, 7), v128.shuffle<f32>(c, d, 2, 6, 3, 7), 0, 2);
}
