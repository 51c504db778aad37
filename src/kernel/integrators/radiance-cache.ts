import { Bsdf, DIELECTRIC, Lobe } from '../bsdf/bsdf';
import { Camera } from '../camera';
import { field, nth } from '../maths/memory';
import { hash } from '../maths/random';
import { maxf } from '../maths/scalar';
import {
  add,
  along,
  div,
  dot,
  length,
  max4,
  min4,
  scale,
  splat,
  splatLane,
  sub,
  Vec,
  vec4,
  xOf,
  zero,
} from '../maths/vector';

// What a matte surface sends to another changes slowly, so with the denoiser on, a path may end at such a surface and take
// the mean of what training paths found near there. The means are kept in a spatial hash (Binder, Fricke and Keller,
// "Massively Parallel Path Space Filtering", 2019). Sums of integers don't depend on their order, so nor do the bytes.

/** One cell of space, for surfaces that face one way. */
@unmanaged
export class CacheCell {
  /** By channel, in fixed point: the sums of the light that paths brought back from here, and of their weights. */
  red: u64;
  green: u64;
  blue: u64;
  redWeight: u64;
  greenWeight: u64;
  blueWeight: u64;
  count: u32;
  /** The sum of the paths' checksums, which shows whether two cells have the same slot. */
  checksums: u32;
}

@unmanaged
export class RadianceCache {
  /** 2 to the power `bits` of them. */
  cells: CacheCell;
  bits: i32;
  /** A cell's side in pixels, to within a factor of two. */
  cellPixels: f32;
  /** Training paths start from one block of the film in this many. */
  stride: i32;
}

const MIN_COUNT: u32 = 12;
/** A path goes on from a surface within this many cells of the last, so that corners keep their detail. */
const MIN_DISTANCE: f32 = 1;
/** A surface that reflects more than this head-on, or sharply, sends a different light each way. */
const MAX_GLOSS: f32 = 0.1;
const FIXED_ONE: f32 = 16777216;
const MAX_LIGHT: f32 = 1e6;

/**
 * Names the cell for `bsdf.surface`, or gives 0 if the cache can't stand for it. `distance` is how far the path has just
 * come, and `jitter` is three random numbers, which blend neighbouring cells.
 */
export function cacheKeyOf(
  cache: RadianceCache,
  camera: Camera,
  bsdf: Bsdf,
  distance: f32,
  bouncesLeft: i32,
  jitter: Vec,
): u64 {
  const surface = bsdf.surface;
  if (!(bsdf.lobes & Lobe.Diffuse) || bsdf.lobes & (DIELECTRIC | Lobe.Mirror) || surface.metallic > MAX_GLOSS) return 0;
  const range = maxf(length(sub(surface.position, camera.position)), camera.focusDistance * 0.5);
  const exponent = reinterpret<u32>((camera.pixelSize + range * camera.pixelAngle) * cache.cellPixels) & 0x7f800000;
  const side = reinterpret<f32>(exponent);
  if (distance < side * MIN_DISTANCE) return 0;
  const normal = surface.geometricNormal;
  const shift = sub(jitter, splat(0.5));
  const point = along(along(shift, normal, -dot(shift, normal)), surface.position, <f32>1 / side);
  // The offset keeps walls at round coordinates off the cells' borders.
  const cell = i32x4.trunc_sat_f32x4_s(f32x4.floor(add(point, splat(0.37))));
  const facing = i32x4.bitmask(f32x4.gt(normal, splat(0.5))) | (i32x4.bitmask(f32x4.lt(normal, splat(-0.5))) << 4);
  const kind = exponent | ((facing & 0x77) << 3) | min(bouncesLeft, 4);
  const terms = i32x4.mul(i32x4.replace_lane(cell, 3, kind), i32x4(0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f));
  const first = hash(i32x4.extract_lane(terms, 0) + hash(i32x4.extract_lane(terms, 1)));
  const second = hash(i32x4.extract_lane(terms, 2) + hash(i32x4.extract_lane(terms, 3)));
  return ((<u64>hash(first + second)) << 32) | <u64>(second - first * 3) | 1;
}

function cellOf(cache: RadianceCache, key: u64): CacheCell {
  return nth(cache.cells, <i32>(key >>> <u64>(64 - cache.bits)));
}

/** Records that a path of this weight, which includes the surface's albedo, brought back this light. */
export function trainCache(cache: RadianceCache, key: u64, light: Vec, weight: Vec): void {
  const cell = cellOf(cache, key);
  addFixed(field(cell, offsetof<CacheCell>('red')), light);
  addFixed(field(cell, offsetof<CacheCell>('redWeight')), weight);
  atomic.add<u32>(field(cell, offsetof<CacheCell>('count')), 1);
  atomic.add<u32>(field(cell, offsetof<CacheCell>('checksums')), <u32>key);
}

function addFixed(sums: usize, color: Vec): void {
  const fixed = scale(min4(splat(MAX_LIGHT), max4(zero(), color)), FIXED_ONE);
  for (let channel = 0; channel < 3; channel++)
    atomic.add<u64>(sums + <usize>channel * sizeof<u64>(), <u64>(<i64>xOf(splatLane(fixed, channel))));
}

/** The light for each unit of weight, with 1 in the fourth lane. All 0 if too few paths have come there. */
export function cachedLight(cache: RadianceCache, key: u64): Vec {
  const cell = cellOf(cache, key);
  if (cell.count < MIN_COUNT || cell.checksums !== cell.count * <u32>key) return zero();
  const light = vec4(<f32>(<i64>cell.red), <f32>(<i64>cell.green), <f32>(<i64>cell.blue), 1);
  const weight = vec4(<f32>(<i64>cell.redWeight), <f32>(<i64>cell.greenWeight), <f32>(<i64>cell.blueWeight), 1);
  return div(light, max4(weight, splat(1)));
}
