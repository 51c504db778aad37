import { addressOf, nth } from '../maths/memory';
import {
  absolute,
  add,
  choose,
  cross4,
  div,
  dot4,
  Four,
  largest,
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
  zero,
} from '../maths/vector';
import { Leaf } from '../tree/node';
import { Instance } from '../world';
import { QUADS, Quad } from './packet';
import { EDGE_ERROR } from './ray';

/** The most that direction · (x, y, z) can be, for directions within `middle` ± `spread`. */
function greatestDot(x: Four, y: Four, z: Four, middle: Vec, spread: Vec): Four {
  const atMiddle = dot4(x, y, z, splatX(middle), splatY(middle), splatZ(middle));
  return add(atMiddle, dot4(absolute(x), absolute(y), absolute(z), splatX(spread), splatY(spread), splatZ(spread)));
}

/**
 * The test of `intersectLeaf`, rearranged for rays with one origin: u, v and the determinant each become the direction's
 * dot product with a vector that all the rays share. Gives the number of triangles that the packet's cone touches.
 */
export function intersectLeafWithPacket(
  leaf: Leaf,
  instance: Instance,
  origin: Vec,
  middle: Vec,
  spread: Vec,
  packet: Quad,
): i32 {
  const toAX = sub(leaf.aX, splatX(origin));
  const toAY = sub(leaf.aY, splatY(origin));
  const toAZ = sub(leaf.aZ, splatZ(origin));
  // Flip everything so that the determinant is positive for the rays that head toward the triangle's plane.
  const signedHeight = dot4(leaf.normalX, leaf.normalY, leaf.normalZ, toAX, toAY, toAZ);
  const height = absolute(signedHeight);
  const sign = signBits(signedHeight);
  const normalX = v128.xor(leaf.normalX, sign);
  const normalY = v128.xor(leaf.normalY, sign);
  const normalZ = v128.xor(leaf.normalZ, sign);
  const uX = v128.xor(cross4(leaf.acY, leaf.acZ, toAY, toAZ), sign);
  const uY = v128.xor(cross4(leaf.acZ, leaf.acX, toAZ, toAX), sign);
  const uZ = v128.xor(cross4(leaf.acX, leaf.acY, toAX, toAY), sign);
  const vX = v128.xor(cross4(toAY, toAZ, leaf.abY, leaf.abZ), sign);
  const vY = v128.xor(cross4(toAZ, toAX, leaf.abZ, leaf.abX), sign);
  const vZ = v128.xor(cross4(toAX, toAY, leaf.abX, leaf.abY), sign);
  const error = largest(add(absolute(middle), spread)) * EDGE_ERROR;
  const slack = scale(mul(add(manhattan(toAX, toAY, toAZ), leaf.span), leaf.span), -error);
  const edgeOn = scale(manhattan(normalX, normalY, normalZ), error);

  const bestU = greatestDot(uX, uY, uZ, middle, spread);
  const bestV = greatestDot(vX, vY, vZ, middle, spread);
  const bestW = greatestDot(
    sub(normalX, add(uX, vX)),
    sub(normalY, add(uY, vY)),
    sub(normalZ, add(uZ, vZ)),
    middle,
    spread,
  );
  const mayBeInside = f32x4.gt(lower(lower(bestU, bestV), bestW), add(slack, slack));
  const touched = i32x4.bitmask(v128.and(mayBeInside, f32x4.gt(height, zero())));

  for (let lanes = touched; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const laneUX = splatLane(uX, lane);
    const laneUY = splatLane(uY, lane);
    const laneUZ = splatLane(uZ, lane);
    const laneVX = splatLane(vX, lane);
    const laneVY = splatLane(vY, lane);
    const laneVZ = splatLane(vZ, lane);
    const laneNormalX = splatLane(normalX, lane);
    const laneNormalY = splatLane(normalY, lane);
    const laneNormalZ = splatLane(normalZ, lane);
    const laneSlack = splatLane(slack, lane);
    const laneEdgeOn = splatLane(edgeOn, lane);
    const laneHeight = splatLane(height, lane);
    for (let i = 0; i < QUADS; i++) {
      const quad = nth(packet, i);
      const u = dot4(laneUX, laneUY, laneUZ, quad.localX, quad.localY, quad.localZ);
      const v = dot4(laneVX, laneVY, laneVZ, quad.localX, quad.localY, quad.localZ);
      const determinant = dot4(laneNormalX, laneNormalY, laneNormalZ, quad.localX, quad.localY, quad.localZ);
      const inside = f32x4.gt(lower(lower(u, v), sub(determinant, add(u, v))), laneSlack);
      if (!v128.any_true(inside)) continue;
      const share = div(splat(1), determinant);
      const distance = mul(laneHeight, share);
      const hits = v128.and(v128.and(inside, f32x4.gt(determinant, laneEdgeOn)), f32x4.lt(distance, quad.distance));
      quad.distance = choose(hits, distance, quad.distance);
      quad.u = choose(hits, mul(u, share), quad.u);
      quad.v = choose(hits, mul(v, share), quad.v);
      quad.face = choose(hits, i32x4.splat(<i32>addressOf(leaf) + lane), quad.face);
      quad.instance = choose(hits, i32x4.splat(<i32>addressOf(instance)), quad.instance);
    }
  }
  return popcnt(touched);
}
