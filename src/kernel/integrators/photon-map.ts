import { Instance } from '../bvh/instance';
import { nth, read, write } from '../maths/memory';
import { hash } from '../maths/random';
import { minf } from '../maths/scalar';
import { add, scale, splatW, sub, Vec, withW, wOf } from '../maths/vector';

// No path can hit a punctual light, so none finds the light that glass and mirrors focus. Photons carry it the other way
// (Jensen, 1996). Each sample has photons of its own, which are smaller than the last's, so that the blur goes as the noise
// does (Knaus and Zwicker, "Progressive Photon Mapping: A Probabilistic Approach", 2011).

@unmanaged
export class Photon {
  /** The fourth lane is 0 if it was lost; else the gap to its neighbours at its start, and once listed its radius. */
  position: Vec;
  /** The fourth lane is how often it has been widened. */
  toLight: Vec;
  power: Vec;
}

/** A part of a mesh that photons are aimed at. */
@unmanaged
export class CausticTarget {
  instance: Instance;
  firstTriangle: i32;
  triangleCount: i32;
  /** Of its triangles' areas. */
  cdf: usize;
}

/** A hash table of grids, whose cells are powers of two wide. A photon is listed in each cell of its grid that it touches. */
@unmanaged
export class PhotonMap {
  targets: CausticTarget;
  targetCount: i32;
  targetCdf: usize;
  sample: i32;
  photons: Photon;
  count: i32;
  /** The first link of each bucket, or −1. Their number is a power of two. */
  buckets: usize;
  bucketCount: i32;
  /** Eight links for each photon, each holding the next in its bucket. */
  links: usize;
  /** A bit for each grid that has photons. */
  levels: i32;
}

/** The finest grid whose cells are at least as wide as a photon. Those of grid n are 2⁻ⁿ wide. */
export function levelOf(radius: f32): i32 {
  return min(max(125 - (reinterpret<i32>(radius) >> 23), 0), 24);
}

/** The most that `levelOf` has room for. */
const MAX_RADIUS: f32 = 0.49;

export function cellOf(point: Vec, level: i32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.floor(scale(point, <f32>(1 << level))));
}

export function bucketOf(map: PhotonMap, cell: v128, level: i32): i32 {
  const mixed = i32x4.mul(cell, i32x4(0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0));
  const key = i32x4.extract_lane(mixed, 0) + i32x4.extract_lane(mixed, 1) + i32x4.extract_lane(mixed, 2) + level;
  return hash(key) & (map.bucketCount - 1);
}

/** The first sample's photons have this radius, beside the gaps between them. */
const FIRST_RADIUS: f32 = 1.5;
const WIDENINGS: f32 = 3;

/** Photons that have spread far apart would show as specks, so those that are alone in a wide cell grow. */
function widenStrays(map: PhotonMap, round: f32): void {
  memory.fill(map.buckets, 0, <usize>map.bucketCount * sizeof<i32>());
  for (let isCounted = 0; isCounted < 2; isCounted++) {
    for (let i = 0; i < map.count; i++) {
      const photon = nth(map.photons, i);
      const gap = wOf(photon.position);
      if (gap === 0 || wOf(photon.toLight) !== round) continue;
      const level = levelOf(gap * 2);
      const bucket = bucketOf(map, cellOf(photon.position, level), level);
      const crowd = read<i32>(map.buckets, bucket);
      if (!isCounted) write<i32>(map.buckets, bucket, crowd + 1);
      else if (crowd < 3) {
        photon.position = withW(photon.position, gap * 3);
        photon.toLight = withW(photon.toLight, round + 1);
      }
    }
  }
}

/** One thread lists them all, so that they are summed in one order. */
export function indexPhotons(map: PhotonMap): void {
  for (let round: f32 = 0; round < WIDENINGS; round++) widenStrays(map, round);
  const radiusPerGap = FIRST_RADIUS / sqrt<f32>(sqrt<f32>(<f32>(map.sample + 1)));
  memory.fill(map.buckets, 255, <usize>map.bucketCount * sizeof<i32>());
  map.levels = 0;
  for (let i = 0; i < map.count; i++) {
    const photon = nth(map.photons, i);
    if (wOf(photon.position) === 0) continue;
    const position = withW(photon.position, minf(MAX_RADIUS, wOf(photon.position) * radiusPerGap));
    photon.position = position;
    const level = levelOf(wOf(position));
    const first = cellOf(sub(position, splatW(position)), level);
    const straddles = i32x4.bitmask(i32x4.ne(first, cellOf(add(position, splatW(position)), level))) & 7;
    map.levels |= 1 << level;
    for (let corner = 0; corner < 8; corner++) {
      if (corner & ~straddles) continue;
      const step = i32x4.min_u(v128.and(i32x4.splat(corner), i32x4(1, 2, 4, 0)), i32x4.splat(1));
      const bucket = bucketOf(map, i32x4.add(first, step), level);
      write<i32>(map.links, i * 8 + corner, read<i32>(map.buckets, bucket));
      write<i32>(map.buckets, bucket, i * 8 + corner);
    }
  }
}
