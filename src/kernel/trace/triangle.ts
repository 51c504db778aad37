import { Instance } from '../bvh/instance';
import { Leaf } from '../bvh/node';
import { exists, field, read } from '../maths/memory';
import {
  absolute,
  add,
  choose,
  cross4,
  div,
  dot4,
  manhattan,
  min4,
  minLane,
  mul,
  signBits,
  splat,
  sub,
  xOf,
  zero,
} from '../maths/vector';
import { faceAt, Hit } from '../surface/hit';
import { filteredTraits, filterHit } from './any-hit';
import { heightError, LeafHits, Query, toleranceOf } from './query';
import { directionOn, originOn, Ray, X, Y, Z } from './ray';

/**
 * Tests a ray against a leaf's four triangles, and gives true if one of them becomes the query's hit.
 *
 * Solving origin + t direction = a + u ab + v ac by Cramer's rule gives t, u and v over one determinant (Möller and
 * Trumbore, 1997). Each triangle is widened by the test's own rounding error, so that no ray slips between two.
 */
export function intersectLeaf(leaf: Leaf, instance: Instance, ray: Ray, query: Query): bool {
  const directionX = directionOn(ray, X);
  const directionY = directionOn(ray, Y);
  const directionZ = directionOn(ray, Z);
  const error = splat(ray.error);
  const toAX = sub(leaf.aX, originOn(ray, X));
  const toAY = sub(leaf.aY, originOn(ray, Y));
  const toAZ = sub(leaf.aZ, originOn(ray, Z));
  const sideX = cross4(toAY, toAZ, directionY, directionZ);
  const sideY = cross4(toAZ, toAX, directionZ, directionX);
  const sideZ = cross4(toAX, toAY, directionX, directionY);
  const signedDeterminant = dot4(leaf.normalX, leaf.normalY, leaf.normalZ, directionX, directionY, directionZ);
  const determinant = absolute(signedDeterminant);
  const sign = signBits(signedDeterminant);
  const u = v128.xor(dot4(sideX, sideY, sideZ, leaf.acX, leaf.acY, leaf.acZ), sign);
  const minusV = v128.xor(dot4(sideX, sideY, sideZ, leaf.abX, leaf.abY, leaf.abZ), sign);
  const v = sub(zero(), minusV);
  const slack = mul(mul(add(manhattan(toAX, toAY, toAZ), leaf.span), leaf.span), error);
  const depthInside = min4(min4(u, v), sub(determinant, add(u, v)));
  const inside = f32x4.gt(add(depthInside, slack), zero());
  if (!v128.any_true(inside)) return false;

  const distance = div(dot4(leaf.normalX, leaf.normalY, leaf.normalZ, toAX, toAY, toAZ), signedDeterminant);
  // A ray in the triangle's plane has no meaningful distance.
  const edgeOn = mul(manhattan(leaf.normalX, leaf.normalY, leaf.normalZ), error);
  const inRange = v128.and(f32x4.gt(distance, zero()), f32x4.lt(distance, splat(query.tMax)));
  const ahead = v128.and(v128.and(inside, inRange), f32x4.gt(determinant, edgeOn));
  if (!v128.any_true(ahead)) return false;

  const tolerance = toleranceOf(heightError(leaf, instance, edgeOn, query), distance, determinant, edgeOn);
  const earliest = choose(ahead, sub(distance, tolerance), splat(Infinity));
  const lanes = i32x4.bitmask(f32x4.lt(earliest, splat(query.limit)));
  if (!lanes) return false;
  const found = query.leafHits;
  found.distance = distance;
  found.tolerance = tolerance;
  found.u = div(u, determinant);
  found.v = div(v, determinant);
  found.fronts = i32x4.bitmask(signedDeterminant);

  // Nearly always the nearest triangle is hit well inside its edges, and clear of any other surface.
  const latest = minLane(choose(ahead, add(distance, tolerance), splat(Infinity)));
  const rivals = i32x4.bitmask(f32x4.le(earliest, latest));
  const lane = ctz(rivals);
  const isInside = rivals === (i32x4.bitmask(f32x4.gt(depthInside, slack)) & (1 << lane));
  const isPlain = isInside && xOf(latest) < query.distance - query.tolerance;
  if (!isPlain || exists(query.start) || filteredTraits(query, instance, faceAt(leaf, lane, found.fronts)))
    return filterLanes(lanes, leaf, instance, ray, query);
  takeLane(query, found, lane, leaf, instance);
  query.limit = query.distance + query.tolerance;
  return true;
}

function takeLane(hit: Hit, found: LeafHits, lane: i32, leaf: Leaf, instance: Instance): void {
  hit.distance = read<f32>(field(found, offsetof<LeafHits>('distance')), lane);
  hit.tolerance = read<f32>(field(found, offsetof<LeafHits>('tolerance')), lane);
  hit.u = read<f32>(field(found, offsetof<LeafHits>('u')), lane);
  hit.v = read<f32>(field(found, offsetof<LeafHits>('v')), lane);
  hit.face = faceAt(leaf, lane, found.fronts);
  hit.instance = instance;
  hit.opacity = 1;
}

function filterLanes(lanes: i32, leaf: Leaf, instance: Instance, ray: Ray, query: Query): bool {
  let isFound = false;
  for (; lanes && !(isFound && query.anyHit); lanes &= lanes - 1) {
    takeLane(query.candidate, query.leafHits, ctz(lanes), leaf, instance);
    if (filterHit(query, ray.origin, ray.direction)) isFound = true;
  }
  return isFound;
}
