import { read, readTriple } from '../maths/memory';
import { combine, Vec } from '../maths/vector';
import { Child } from './node';

/** A mesh, centred on the origin and scaled to about unit size. An array that it lacks has address 0. */
@unmanaged
export class Geometry {
  /** Its BLAS: the BVH over its triangles. */
  root: Child;
  positions: usize;
  triangles: usize;
  normals: usize;
  normalIndices: usize;
  textureCoords: usize;
  secondTextureCoords: usize;
  textureIndices: usize;
  /** x, y, z and the bitangent's sign, as in glTF. */
  tangents: usize;
  tangentIndices: usize;
  colors: usize;
  /** The first triangle of each part. */
  partStarts: usize;
  partCount: i32;
}

/** A geometry placed in the world. Each matrix is kept as its three columns. */
@unmanaged
export class Instance {
  position: Vec;
  toLocalX: Vec;
  toLocalY: Vec;
  toLocalZ: Vec;
  /** On each of the mesh's own axes, the size of the numbers that a point's place comes from. Rounding grows with it. */
  magnitude: Vec;
  geometry: Geometry;
  /** The address of a material for each part. */
  materials: usize;
  /** The traits that any of them has, and that all have. */
  traits: i32;
  commonTraits: i32;
  /** Whether they all hide what is behind them. */
  isOpaque: bool;
  /** The most that the matrix lengthens a vector. */
  stretch: f32;
  toWorldX: Vec;
  toWorldY: Vec;
  toWorldZ: Vec;
  /** Normals turn by the inverse transpose, here scaled to about unit size. */
  normalX: Vec;
  normalY: Vec;
  normalZ: Vec;
  /** Half the size of the box round it in the world. */
  halfExtent: Vec;
}

export function cornerIndex(indices: usize, triangle: i32, corner: i32): i32 {
  return read<i32>(indices, triangle * 3 + corner);
}

export function cornerOf(geometry: Geometry, triangle: i32, corner: i32): Vec {
  return readTriple(geometry.positions, cornerIndex(geometry.triangles, triangle, corner));
}

export function directionToLocal(instance: Instance, direction: Vec): Vec {
  return combine(instance.toLocalX, instance.toLocalY, instance.toLocalZ, direction);
}

export function directionToWorld(instance: Instance, direction: Vec): Vec {
  return combine(instance.toWorldX, instance.toWorldY, instance.toWorldZ, direction);
}

export function normalToWorld(instance: Instance, normal: Vec): Vec {
  return combine(instance.normalX, instance.normalY, instance.normalZ, normal);
}

export function partOf(geometry: Geometry, triangle: i32): i32 {
  let part = 0;
  for (let count = geometry.partCount; count > 1; count -= count >> 1) {
    const middle = part + (count >> 1);
    part = read<i32>(geometry.partStarts, middle) <= triangle ? middle : part;
  }
  return part;
}
