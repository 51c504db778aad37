import { ROUNDING } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  div,
  dot4,
  Four,
  largest,
  mul,
  scale,
  splatX,
  splatY,
  splatZ,
  upper,
  Vec,
} from '../maths/vector';
import { Leaf } from '../tree/node';
import { Instance } from '../world';
import { copyHit, Hit, LeafHits } from './hit';

/** A ray's question, and as a Hit its answer: the first surface so far. */
@unmanaged
export class Query extends Hit {
  tMax: f32;
  /** Nothing farther can come first. */
  limit: f32;
  /** Whether any surface will do, as for a shadow. */
  anyHit: bool;
  /** Whether see-through surfaces go into `layers`, while the search goes on behind them. */
  gathers: bool;
  /** The traits of materials that the any-hit filter acts on, for faces met from the front and from behind. */
  frontTraits: i32;
  backTraits: i32;
  /** The largest coordinate of the ray's origin in the world. */
  magnitude: f32;
  /** The camera's position with 1 in the fourth lane or, if it is orthographic, the direction to it. */
  eye: Vec;
  /** The ray is `width` + `spread` × distance wide. */
  width: f32;
  spread: f32;
  /** Only hits that come after this one count. 0 if all do. */
  start: Hit;
  /** The hit that the filter is asked about. */
  candidate: Hit;
  leafHits: LeafHits;
  layers: Hit;
  layerCount: i32;
}

export function beginQuery(query: Query, origin: Vec, tMax: f32): void {
  query.magnitude = largest(absolute(origin));
  query.distance = query.limit = query.tMax = tMax;
  query.tolerance = 0;
  query.face = 0;
}

export function setFilter(query: Query, frontTraits: i32, backTraits: i32, anyHit: bool): void {
  query.frontTraits = frontTraits;
  query.backTraits = backTraits;
  query.anyHit = anyHit;
  query.gathers = false;
  query.start = changetype<Hit>(0);
}

export function recordHit(query: Query, hit: Hit): void {
  copyHit(query, hit);
  query.limit = hit.distance + hit.tolerance;
}

/** Bounds the rounding error in a point's height over a plane, as a share of the numbers that it comes from. */
export const PLANE_ERROR: f32 = ROUNDING * 16;

/** Bounds the rounding in each triangle's normal · (a − origin), but for the part that grows along the ray. */
export function heightError(leaf: Leaf, instance: Instance, edgeOn: Four, query: Query): Four {
  const magnitude = instance.magnitude;
  const x = absolute(leaf.normalX);
  const y = absolute(leaf.normalY);
  const z = absolute(leaf.normalZ);
  const ofMesh = dot4(x, y, z, splatX(magnitude), splatY(magnitude), splatZ(magnitude));
  return along(scale(ofMesh, PLANE_ERROR * 0.5), edgeOn, query.magnitude);
}

/** `Hit.tolerance`. It is capped for rays that lie almost in the plane. */
export function toleranceOf(error: Four, distance: Four, determinant: Four, edgeOn: Four): Four {
  return div(add(error, mul(distance, edgeOn)), upper(determinant, scale(edgeOn, 2048)));
}
