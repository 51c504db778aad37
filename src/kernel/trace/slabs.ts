import { MAX_DEPTH } from '../bvh/bvh';
import { Child, Node } from '../bvh/node';
import { addressOf, field, read } from '../maths/memory';
import { choose, Four, mul, permute, scale, splatX, splatY, splatZ, sub, zero } from '../maths/vector';
import { farInverseOn, nearInverseOn, originOn, Ray, X, Y, Z } from './ray';

export const CACHE_LINE: usize = 64;
const WALK_BYTES = 256;
/**
 * The stack is two arrays, children and then their distances, so that a push is two stores. Each level of two BVHs
 * leaves up to three children waiting, and each walk under way, four at most, keeps its own few structs there too.
 */
const DISTANCES: usize = (MAX_DEPTH * 3 * 2 + 4) * sizeof<Child>() + WALK_BYTES * 4;
export const STACK_BYTES = DISTANCES * 2;

/** The distances at which a ray crosses four planes that lie across one axis. */
function crossings(node: Node, planes: usize, origin: Four, inverse: Four): Four {
  return mul(sub(v128.load(field(node, planes)), origin), inverse);
}

// Floats that aren't negative order as integers do, and the integer instructions are quicker.

/** The distances at which a ray enters each of a node's boxes, or 0 where it starts inside. */
export function entryDistances(node: Node, ray: Ray): Four {
  const x = crossings(node, ray.nearX, originOn(ray, X), nearInverseOn(ray, X));
  const y = crossings(node, ray.nearY, originOn(ray, Y), nearInverseOn(ray, Y));
  const z = crossings(node, ray.nearZ, originOn(ray, Z), nearInverseOn(ray, Z));
  return i32x4.max_s(i32x4.max_s(x, y), i32x4.max_s(z, zero()));
}

/** The distances at which it leaves them, or reaches `limit`. It misses a box that it leaves before it enters. */
export function exitDistances(node: Node, ray: Ray, limit: Four): Four {
  const x = crossings(node, ray.farX, originOn(ray, X), farInverseOn(ray, X));
  const y = crossings(node, ray.farY, originOn(ray, Y), farInverseOn(ray, Y));
  const z = crossings(node, ray.farZ, originOn(ray, Z), farInverseOn(ray, Z));
  return i32x4.min_s(i32x4.min_s(x, y), i32x4.min_s(z, limit));
}

// A cone that spreads both ways along an axis never leaves a box by it, and may enter by either side. `straddling`
// has the lanes of those axes set.

export function straddlingEntryDistances(node: Node, ray: Ray, straddling: v128): Four {
  const x = v128.and(crossings(node, ray.farX, originOn(ray, X), farInverseOn(ray, X)), splatX(straddling));
  const y = v128.and(crossings(node, ray.farY, originOn(ray, Y), farInverseOn(ray, Y)), splatY(straddling));
  const z = v128.and(crossings(node, ray.farZ, originOn(ray, Z), farInverseOn(ray, Z)), splatZ(straddling));
  return i32x4.max_s(entryDistances(node, ray), scale(i32x4.max_s(i32x4.max_s(x, y), z), 0.99999));
}

export function straddlingExitDistances(node: Node, ray: Ray, straddling: v128, limit: Four): Four {
  const x = choose(splatX(straddling), limit, crossings(node, ray.farX, originOn(ray, X), farInverseOn(ray, X)));
  const y = choose(splatY(straddling), limit, crossings(node, ray.farY, originOn(ray, Y), farInverseOn(ray, Y)));
  const z = choose(splatZ(straddling), limit, crossings(node, ray.farZ, originOn(ray, Z), farInverseOn(ray, Z)));
  return i32x4.min_s(i32x4.min_s(x, y), i32x4.min_s(z, limit));
}

/** A sorting network, largest first. */
function sortDescending(keys: v128): v128 {
  let other = v128.shuffle<i32>(keys, keys, 1, 0, 3, 2);
  let sorted = v128.shuffle<i32>(i32x4.max_s(keys, other), i32x4.min_s(keys, other), 0, 5, 2, 7);
  other = v128.shuffle<i32>(sorted, sorted, 2, 3, 0, 1);
  sorted = v128.shuffle<i32>(i32x4.max_s(sorted, other), i32x4.min_s(sorted, other), 0, 1, 6, 7);
  other = v128.shuffle<i32>(sorted, sorted, 0, 2, 1, 3);
  return v128.shuffle<i32>(i32x4.max_s(sorted, other), i32x4.min_s(sorted, other), 0, 1, 6, 7);
}

/** Pushes the children that the ray enters, nearest on top, with no branch to mispredict. Gives the new top. */
export function pushChildren(top: usize, node: Node, entry: Four, missed: v128): usize {
  // A key is a distance with its slot in the two lowest bits. Misses become −1 and sort last.
  const slotBits = i32x4.splat(3);
  const keys = sortDescending(v128.or(v128.or(v128.andnot(entry, slotBits), i32x4(0, 1, 2, 3)), missed));
  v128.store(top, permute(node.children, v128.and(keys, slotBits)));
  v128.store(top, keys, DISTANCES);
  return top + <usize>(4 - popcnt(i32x4.bitmask(missed))) * sizeof<Child>();
}

/** WebAssembly has no prefetch, but a read starts the second-nearest child on its way from memory just as well. */
export function prefetchRunnerUp(top: usize, ray: Ray): void {
  const child = read<Child>(top, -2);
  ray.prefetched = load<i32>(child) ^ load<i32>(child, CACHE_LINE);
}

/** A packet visits nearly every child that it enters, so their waits for memory are all begun at once. */
export function prefetchEntered(node: Node, missed: v128, ray: Ray): void {
  const children = choose(missed, i32x4.splat(<i32>addressOf(node)), node.children);
  const firstPair = touch(i32x4.extract_lane(children, 0)) ^ touch(i32x4.extract_lane(children, 1));
  ray.prefetched = firstPair ^ touch(i32x4.extract_lane(children, 2)) ^ touch(i32x4.extract_lane(children, 3));
}

/** Reads from each cache line that a leaf takes. */
function touch(child: Child): i32 {
  return (
    load<i32>(child) ^
    load<i32>(child, CACHE_LINE) ^
    load<i32>(child, CACHE_LINE * 2) ^
    load<i32>(child, CACHE_LINE * 3)
  );
}

/** Pushes a child that the ray starts in. Gives the new top. */
export function push(top: usize, child: Child): usize {
  store<Child>(top, child);
  store<i32>(top, 0, DISTANCES);
  return top + sizeof<Child>();
}

/** Whether the child at `top` starts beyond `limit`, by more than its key's slot bits can account for. */
export function startsBeyond(top: usize, limit: f32): bool {
  return load<i32>(top, DISTANCES) > (reinterpret<i32>(limit) | 3);
}
