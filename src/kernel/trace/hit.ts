import { field, read, readLanes } from '../maths/memory';
import { Vec } from '../maths/vector';
import { Leaf } from '../tree/node';
import { Instance } from '../world';

/** One lane of a leaf: the leaf's address plus the lane's number. 0 is a miss. */
export type Face = usize;

/** The nearest surface that a ray has met so far. */
@unmanaged
export class Hit {
  /** Before the ray is traced: how far to look. */
  distance: f32;
  /** Barycentric: the point is a + u ab + v ac. */
  u: f32;
  v: f32;
  face: Face;
  instance: Instance;
}

const LANE_BITS: usize = 3;

function leafOf(face: Face): Leaf {
  return changetype<Leaf>(face & ~LANE_BITS);
}

function laneOf(face: Face): i32 {
  return <i32>(face & LANE_BITS);
}

export function triangleOf(face: Face): i32 {
  return read<i32>(field(leafOf(face), offsetof<Leaf>('triangles')), laneOf(face));
}

export function spanOf(face: Face): f32 {
  return read<f32>(field(leafOf(face), offsetof<Leaf>('span')), laneOf(face));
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
