import { addressOf, exists } from '../maths/memory';
import {
  absolute,
  add,
  cross4,
  div,
  dot4,
  Four,
  lower,
  manhattan,
  mul,
  scale,
  signBits,
  splat,
  splatLane,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  xOf,
  zero,
} from '../maths/vector';
import { Leaf } from '../tree/node';
import { Instance } from '../world';
import { filterHit } from './filter';
import { BACK, Face, Hit, isBack } from './hit';
import { originMagnitude, PLANE_ERROR, Query, toleranceOf } from './query';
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
  const depthInside = lower(lower(u, v), sub(determinant, add(u, v)));
  const inside = f32x4.gt(add(depthInside, slack), zero());
  if (!v128.any_true(inside)) return false;

  const distance = div(dot4(leaf.normalX, leaf.normalY, leaf.normalZ, toAX, toAY, toAZ), signedDeterminant);
  // A ray in the triangle's plane has no meaningful distance.
  const edgeOn = mul(manhattan(leaf.normalX, leaf.normalY, leaf.normalZ), error);
  const ahead = v128.and(v128.and(inside, f32x4.gt(distance, zero())), f32x4.gt(determinant, edgeOn));
  if (!v128.any_true(ahead)) return false;

  const bound = heightError(leaf, toAX, toAY, toAZ, originMagnitude(query, instance));
  const tolerance = toleranceOf(add(bound, mul(distance, edgeOn)), determinant, edgeOn);
  const mayBeFirst = v128.and(ahead, f32x4.lt(sub(distance, tolerance), splat(query.tMax)));
  const lanes = i32x4.bitmask(mayBeFirst);
  if (!lanes) return false;
  const isPlain = v128.and(
    f32x4.gt(depthInside, slack),
    f32x4.lt(add(distance, tolerance), splat(query.distance - query.tolerance)),
  );
  const faces = i32x4.add(
    i32x4.splat(<i32>addressOf(leaf)),
    v128.or(i32x4(0, 1, 2, 3), v128.andnot(i32x4.splat(<i32>BACK), i32x4.shr_s(sign, 31))),
  );
  const lane = ctz(lanes);
  const face = <Face>i32x4.extract_lane(splatLane(faces, lane), 0);
  const traits = instance.traits & (isBack(face) ? query.backTraits : query.frontTraits);
  // Nearly always one triangle is hit, well inside its edges and clear of any other surface.
  if (lanes !== (i32x4.bitmask(isPlain) & (1 << lane)) || traits || exists(query.start))
    return filterLanes(
      lanes,
      faces,
      instance,
      distance,
      tolerance,
      div(u, determinant),
      div(v, determinant),
      ray,
      query,
    );
  setHit(query, lane, faces, instance, distance, tolerance, div(u, determinant), div(v, determinant));
  query.tMax = query.distance + query.tolerance;
  return true;
}

function setHit(
  hit: Hit,
  lane: i32,
  faces: Four,
  instance: Instance,
  distance: Four,
  tolerance: Four,
  u: Four,
  v: Four,
): void {
  hit.distance = xOf(splatLane(distance, lane));
  hit.tolerance = xOf(splatLane(tolerance, lane));
  hit.u = xOf(splatLane(u, lane));
  hit.v = xOf(splatLane(v, lane));
  hit.face = <Face>i32x4.extract_lane(splatLane(faces, lane), 0);
  hit.instance = instance;
  hit.opacity = 1;
}

function filterLanes(
  lanes: i32,
  faces: Four,
  instance: Instance,
  distance: Four,
  tolerance: Four,
  u: Four,
  v: Four,
  ray: Ray,
  query: Query,
): bool {
  let isFound = false;
  for (; lanes && !(isFound && query.anyHit); lanes &= lanes - 1) {
    setHit(query.candidate, ctz(lanes), faces, instance, distance, tolerance, u, v);
    if (filterHit(query, ray.origin, ray.direction)) isFound = true;
  }
  return isFound;
}

/** Bounds the rounding in normal · (a − origin). Each axis counts by itself, so a vast level floor stays exact. */
export function heightError(leaf: Leaf, toAX: Four, toAY: Four, toAZ: Four, magnitude: Vec): Four {
  const x = add(absolute(toAX), splatX(magnitude));
  const y = add(absolute(toAY), splatY(magnitude));
  const z = add(absolute(toAZ), splatZ(magnitude));
  return scale(
    dot4(absolute(leaf.normalX), absolute(leaf.normalY), absolute(leaf.normalZ), x, y, z),
    PLANE_ERROR * 0.5,
  );
}
