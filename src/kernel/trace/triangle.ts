import { addressOf } from '../maths/memory';
import {
  absolute,
  add,
  choose,
  cross4,
  div,
  dot4,
  lower,
  lowestLane,
  manhattan,
  mul,
  signBits,
  splat,
  splatLane,
  sub,
  xOf,
  zero,
} from '../maths/vector';
import { isCutAway } from '../shading/material';
import { Leaf } from '../tree/node';
import { Instance } from '../world';
import { Hit, triangleOf } from './hit';
import { directionOn, originOn, Ray, X, Y, Z } from './ray';

/**
 * Tests a ray against a leaf's four triangles, and records the nearest that beats `hit`.
 *
 * Solving origin + t direction = a + u ab + v ac by Cramer's rule gives t, u and v over one determinant (Möller and
 * Trumbore, 1997). Each triangle is widened by the test's own rounding error, so that no ray slips between two.
 */
export function intersectLeaf(leaf: Leaf, instance: Instance, ray: Ray, hit: Hit): bool {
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
  const inside = f32x4.gt(add(lower(lower(u, v), sub(determinant, add(u, v))), slack), zero());
  if (!v128.any_true(inside)) return false;

  const distance = div(dot4(leaf.normalX, leaf.normalY, leaf.normalZ, toAX, toAY, toAZ), signedDeterminant);
  const inRange = v128.and(f32x4.gt(distance, zero()), f32x4.lt(distance, splat(hit.distance)));
  // A ray in the triangle's plane has no meaningful distance.
  const crosses = f32x4.gt(determinant, mul(manhattan(leaf.normalX, leaf.normalY, leaf.normalZ), error));
  let candidates = v128.and(v128.and(inside, inRange), crosses);
  while (v128.any_true(candidates)) {
    const distances = choose(candidates, distance, splat(Infinity));
    const nearest = lowestLane(distances);
    const lane = ctz(i32x4.bitmask(f32x4.eq(distances, nearest)));
    const hitU = xOf(splatLane(div(u, determinant), lane));
    const hitV = xOf(splatLane(div(v, determinant), lane));
    const face = addressOf(leaf) + lane;
    if (instance.hasCutouts && isCutAway(instance, triangleOf(face), hitU, hitV)) {
      candidates = v128.andnot(candidates, i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane)));
      continue;
    }
    hit.distance = xOf(nearest);
    hit.u = hitU;
    hit.v = hitV;
    hit.face = face;
    hit.instance = instance;
    return true;
  }
  return false;
}
