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
import { filteredTraits, filterHit } from './filter';
import { BACK } from './hit';
import { originMagnitude, PLANE_ERROR, Query, recordHit, toleranceOf } from './query';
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
  const isNearEdge = i32x4.bitmask(f32x4.lt(depthInside, slack));
  const isFront = i32x4.bitmask(signedDeterminant);
  let found = false;
  for (
    let lanes = i32x4.bitmask(v128.and(ahead, f32x4.lt(sub(distance, tolerance), splat(query.tMax))));
    lanes;
    lanes &= lanes - 1
  ) {
    const lane = ctz(lanes);
    const hit = query.candidate;
    hit.distance = xOf(splatLane(distance, lane));
    hit.tolerance = xOf(splatLane(tolerance, lane));
    hit.u = xOf(splatLane(div(u, determinant), lane));
    hit.v = xOf(splatLane(div(v, determinant), lane));
    hit.face = addressOf(leaf) + lane + ((isFront >> lane) & 1 ? 0 : BACK);
    hit.instance = instance;
    hit.opacity = 1;
    const isPlainlyFirst = hit.distance + hit.tolerance < query.distance - query.tolerance && !exists(query.start);
    if (isPlainlyFirst && !((isNearEdge >> lane) & 1) && !filteredTraits(query, instance, hit.face))
      recordHit(query, hit);
    else if (!filterHit(query, ray.origin, ray.direction)) continue;
    if (query.anyHit) return true;
    found = true;
  }
  return found;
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
