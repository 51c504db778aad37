import { Instance } from '../bvh/instance';
import { Leaf } from '../bvh/node';
import { newStructs } from '../maths/allocate';
import { none } from '../maths/memory';
import {
  absolute,
  add,
  along,
  div,
  dot4,
  Four,
  max4,
  maxComponent,
  mul,
  scale,
  splatX,
  splatY,
  splatZ,
  Vec,
} from '../maths/vector';
import { copyHit, Hit, PLANE_ERROR } from '../surface/hit';

export const MAX_LAYERS = 64;

/** Where a ray meets the planes of a leaf's four triangles. */
@unmanaged
export class LeafHits {
  distance: Four;
  tolerance: Four;
  u: Four;
  v: Four;
  /** A bit for each that it meets from the front. */
  fronts: i32;
}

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
  start: Hit = none<Hit>();
  /** The emitter that a shadow ray is aimed at. It hides its own far side even if it casts no shadow. */
  emitter: Instance = none<Instance>();
  /** The hit that the filter is asked about. */
  candidate: Hit = new Hit();
  leafHits: LeafHits = new LeafHits();
  /** One more holds the hit that a search resumes from. */
  layers: Hit = newStructs<Hit>(MAX_LAYERS + 1);
  layerCount: i32;
}

export function beginQuery(query: Query, origin: Vec, tMax: f32): void {
  query.magnitude = maxComponent(absolute(origin));
  query.distance = query.limit = query.tMax = tMax;
  query.tolerance = 0;
  query.face = 0;
}

export function setFilter(query: Query, frontTraits: i32, backTraits: i32, anyHit: bool): void {
  query.frontTraits = frontTraits;
  query.backTraits = backTraits;
  query.anyHit = anyHit;
  query.gathers = false;
  query.start = none<Hit>();
}

export function recordHit(query: Query, hit: Hit): void {
  copyHit(query, hit);
  query.limit = hit.distance + hit.tolerance;
}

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
  return div(add(error, mul(distance, edgeOn)), max4(determinant, scale(edgeOn, 2048)));
}
