import { Instance } from '../bvh/instance';
import { Leaf } from '../bvh/node';
import { addressOf, nth } from '../maths/memory';
import {
  absolute,
  add,
  choose,
  cross4,
  div,
  dot4,
  Four,
  manhattan,
  maxComponent,
  min4,
  mul,
  negate,
  scale,
  signBits,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  zero,
} from '../maths/vector';
import { Face, faceAt } from '../surface/hit';
import { Trait } from '../surface/material';
import { filteredTraits, isCulled } from './any-hit';
import { Cone } from './cone';
import { localDirectionOf, QUADS, Quad, readHit, writeHit } from './packet';
import { heightError, Query, toleranceOf } from './query';
import { aimRay, EDGE_ERROR, Ray } from './ray';
import { intersectLeaf } from './triangle';

/**
 * For rays with one origin, u, v and the determinant of `intersectLeaf` are each the direction's dot product with a
 * vector that the rays share. These are those vectors, for a leaf's four triangles.
 */
@unmanaged
export class SharedTerms {
  uX: Four;
  uY: Four;
  uZ: Four;
  vX: Four;
  vY: Four;
  vZ: Four;
  normalX: Four;
  normalY: Four;
  normalZ: Four;
  /** The distance times the determinant. */
  height: Four;
  /** How far below zero u and v may be, and the determinant under which a ray lies in the plane. */
  slack: Four;
  edgeOn: Four;
  heightError: Four;
}

/** The most that direction · (x, y, z) can be, for directions within `middle` ± `spread`. */
function greatestDot(x: Four, y: Four, z: Four, middle: Vec, spread: Vec): Four {
  const atMiddle = dot4(x, y, z, splatX(middle), splatY(middle), splatZ(middle));
  return add(atMiddle, dot4(absolute(x), absolute(y), absolute(z), splatX(spread), splatY(spread), splatZ(spread)));
}

/** Tests a packet against a leaf. Gives how many triangles its cone touches, where one with holes counts twice. */
export function intersectLeafWithPacket(
  leaf: Leaf,
  instance: Instance,
  origin: Vec,
  cone: Cone,
  packet: Quad,
  query: Query,
  terms: SharedTerms,
): i32 {
  const middle = cone.middle;
  const spread = cone.spread;
  const toAX = sub(leaf.aX, splatX(origin));
  const toAY = sub(leaf.aY, splatY(origin));
  const toAZ = sub(leaf.aZ, splatZ(origin));
  const error = maxComponent(add(absolute(middle), spread)) * EDGE_ERROR;
  terms.slack = scale(mul(add(manhattan(toAX, toAY, toAZ), leaf.span), leaf.span), -error);
  // Everything is flipped so that the determinant is positive for the rays that head toward the triangle's plane.
  const signedHeight = dot4(leaf.normalX, leaf.normalY, leaf.normalZ, toAX, toAY, toAZ);
  const sign = signBits(signedHeight);
  terms.height = absolute(signedHeight);
  terms.uX = v128.xor(cross4(leaf.acY, leaf.acZ, toAY, toAZ), sign);
  terms.uY = v128.xor(cross4(leaf.acZ, leaf.acX, toAZ, toAX), sign);
  terms.uZ = v128.xor(cross4(leaf.acX, leaf.acY, toAX, toAY), sign);
  terms.vX = v128.xor(cross4(toAY, toAZ, leaf.abY, leaf.abZ), sign);
  terms.vY = v128.xor(cross4(toAZ, toAX, leaf.abZ, leaf.abX), sign);
  terms.vZ = v128.xor(cross4(toAX, toAY, leaf.abX, leaf.abY), sign);
  terms.normalX = v128.xor(leaf.normalX, sign);
  terms.normalY = v128.xor(leaf.normalY, sign);
  terms.normalZ = v128.xor(leaf.normalZ, sign);
  terms.edgeOn = scale(manhattan(terms.normalX, terms.normalY, terms.normalZ), error);

  const bestU = greatestDot(terms.uX, terms.uY, terms.uZ, middle, spread);
  const bestV = greatestDot(terms.vX, terms.vY, terms.vZ, middle, spread);
  const wX = sub(terms.normalX, add(terms.uX, terms.vX));
  const wY = sub(terms.normalY, add(terms.uY, terms.vY));
  const wZ = sub(terms.normalZ, add(terms.uZ, terms.vZ));
  const mayBeInside = f32x4.gt(
    min4(min4(bestU, bestV), greatestDot(wX, wY, wZ, middle, spread)),
    scale(terms.slack, 2),
  );
  const touched = i32x4.bitmask(v128.and(mayBeInside, f32x4.gt(terms.height, zero())));
  if (!touched) return 0;

  terms.heightError = heightError(leaf, instance, terms.edgeOn, query);
  const fronts = i32x4.bitmask(signedHeight);
  const isFiltered = (instance.traits & (query.frontTraits | query.backTraits)) !== 0;
  let count = 0;
  let doubtful = 0;
  for (let lanes = touched; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const face = faceAt(leaf, lane, fronts);
    const traits = isFiltered ? filteredTraits(query, instance, face) : 0;
    if (traits && isCulled(query, traits, instance, face)) continue;
    const hasHoles = (traits & (Trait.Masked | Trait.Gaps)) !== 0;
    doubtful |= intersectTriangle(addressOf(terms) + <usize>lane * sizeof<f32>(), face, instance, hasHoles, packet);
    count += 1 + i32(hasHoles);
  }
  if (doubtful) intersectSingly(doubtful, leaf, instance, origin, packet, query, changetype<Ray>(terms));
  return count;
}

function intersectSingly(
  rays: i32,
  leaf: Leaf,
  instance: Instance,
  origin: Vec,
  packet: Quad,
  query: Query,
  ray: Ray,
): void {
  for (; rays; rays &= rays - 1) {
    readHit(packet, ctz(rays), query);
    aimRay(ray, origin, localDirectionOf(packet, ctz(rays)));
    if (intersectLeaf(leaf, instance, ray, query)) writeHit(packet, ctz(rays), query);
  }
}

/** `at` is the address of the triangle's lane of the shared terms. Gives a bit for each ray that the filter must see. */
function intersectTriangle(at: usize, face: Face, instance: Instance, hasHoles: bool, packet: Quad): i32 {
  let doubtful = 0;
  const uX = v128.load32_splat(at, offsetof<SharedTerms>('uX'));
  const uY = v128.load32_splat(at, offsetof<SharedTerms>('uY'));
  const uZ = v128.load32_splat(at, offsetof<SharedTerms>('uZ'));
  const vX = v128.load32_splat(at, offsetof<SharedTerms>('vX'));
  const vY = v128.load32_splat(at, offsetof<SharedTerms>('vY'));
  const vZ = v128.load32_splat(at, offsetof<SharedTerms>('vZ'));
  const normalX = v128.load32_splat(at, offsetof<SharedTerms>('normalX'));
  const normalY = v128.load32_splat(at, offsetof<SharedTerms>('normalY'));
  const normalZ = v128.load32_splat(at, offsetof<SharedTerms>('normalZ'));
  for (let i = 0; i < QUADS; i++) {
    const quad = nth(packet, i);
    const u = dot4(uX, uY, uZ, quad.localX, quad.localY, quad.localZ);
    const v = dot4(vX, vY, vZ, quad.localX, quad.localY, quad.localZ);
    const determinant = dot4(normalX, normalY, normalZ, quad.localX, quad.localY, quad.localZ);
    const slack = v128.load32_splat(at, offsetof<SharedTerms>('slack'));
    const depthInside = min4(min4(u, v), sub(determinant, add(u, v)));
    const inside = f32x4.gt(depthInside, slack);
    if (!i32x4.bitmask(inside)) continue;
    const share = div(splat(1), determinant);
    const distance = mul(v128.load32_splat(at, offsetof<SharedTerms>('height')), share);
    const edgeOn = v128.load32_splat(at, offsetof<SharedTerms>('edgeOn'));
    const bound = v128.load32_splat(at, offsetof<SharedTerms>('heightError'));
    const tolerance = toleranceOf(bound, distance, determinant, edgeOn);
    const lead = sub(quad.distance, distance);
    const margin = add(quad.tolerance, tolerance);
    const mayBeFirst = v128.and(v128.and(inside, f32x4.gt(determinant, edgeOn)), f32x4.gt(lead, negate(margin)));
    const isPlain = hasHoles ? zero() : v128.and(f32x4.gt(lead, margin), f32x4.gt(depthInside, negate(slack)));
    const hits = v128.and(mayBeFirst, isPlain);
    doubtful |= i32x4.bitmask(v128.andnot(mayBeFirst, isPlain)) << (i * 4);
    quad.distance = choose(hits, distance, quad.distance);
    quad.tolerance = choose(hits, tolerance, quad.tolerance);
    quad.u = choose(hits, mul(u, share), quad.u);
    quad.v = choose(hits, mul(v, share), quad.v);
    quad.face = choose(hits, i32x4.splat(<i32>face), quad.face);
    quad.instance = choose(hits, i32x4.splat(<i32>addressOf(instance)), quad.instance);
  }
  return doubtful;
}
