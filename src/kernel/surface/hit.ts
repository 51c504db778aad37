import { Instance } from '../bvh/instance';
import { Leaf } from '../bvh/node';
import { addressOf, field, none, read, readLanes, write } from '../maths/memory';
import { ROUNDING } from '../maths/scalar';
import { Vec } from '../maths/vector';

/** One side of one lane of a leaf: the leaf's address, plus the lane's number, plus BACK if from behind. 0 is a miss. */
export type Face = usize;

export const BACK: usize = 4;

/** Bounds the rounding error in a point's height over a plane, as a share of the numbers that it comes from. */
export const PLANE_ERROR: f32 = ROUNDING * 16;

/** Where a ray meets a triangle. */
@unmanaged
export class Hit {
  distance: f32;
  /** The most that rounding may have moved `distance`. */
  tolerance: f32;
  /** Barycentric: the point is a + u ab + v ac. */
  u: f32;
  v: f32;
  face: Face;
  instance: Instance = none<Instance>();
  /** As far as the query's filter looked: 1 for a material that it didn't act on. */
  opacity: f32;
  /** For the hit that a ray starts from: whether the ray was reflected there, and didn't pass through. */
  isReflection: bool;
}

export function copyHit(target: Hit, source: Hit): void {
  write<v128>(addressOf(target), 0, read<v128>(addressOf(source), 0));
  write<v128>(addressOf(target), 1, read<v128>(addressOf(source), 1));
}

export function faceAt(leaf: Leaf, lane: i32, fronts: i32): Face {
  return addressOf(leaf) + lane + <usize>((~fronts >> lane) & 1) * BACK;
}

function leafOf(face: Face): Leaf {
  return changetype<Leaf>(face & ~7);
}

function laneOf(face: Face): i32 {
  return <i32>(face & 3);
}

export function isBack(face: Face): bool {
  return (face & BACK) !== 0;
}

export function triangleOf(face: Face): i32 {
  return read<i32>(field(leafOf(face), offsetof<Leaf>('triangles')), laneOf(face));
}

export function spanOf(face: Face): f32 {
  return read<f32>(field(leafOf(face), offsetof<Leaf>('span')), laneOf(face));
}

export function aOf(face: Face): Vec {
  return readLanes(field(leafOf(face), offsetof<Leaf>('aX')), laneOf(face));
}

export function abOf(face: Face): Vec {
  return readLanes(field(leafOf(face), offsetof<Leaf>('abX')), laneOf(face));
}

export function acOf(face: Face): Vec {
  return readLanes(field(leafOf(face), offsetof<Leaf>('acX')), laneOf(face));
}

export function normalOf(face: Face): Vec {
  return readLanes(field(leafOf(face), offsetof<Leaf>('normalX')), laneOf(face));
}
