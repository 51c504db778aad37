import { field } from '../maths/memory';
import { ROUNDING } from '../maths/scalar';
import { absolute, div, Four, mul, permute, signBits, splat, sub, upper, Vec, zero } from '../maths/vector';
import { DEEPEST_NODE } from '../tree/build';
import { Child, Node } from '../tree/node';

/** Each level leaves up to three children waiting, in the tree of instances and in a mesh's; a push writes four. */
export const STACK_DEPTH = DEEPEST_NODE * 3 * 2 + 16;
/** The stack is two arrays, children and then their distances, so that a push is two stores. */
const DISTANCES: usize = STACK_DEPTH * sizeof<Child>();
export const STACK_BYTES = STACK_DEPTH * 8;
const MIN_TO_MAX: usize = offsetof<Node>('maxX') - offsetof<Node>('minX');
/** Pushes the far side of each box out by the slab test's rounding error (Ize, "Robust BVH Ray Traversal", 2013). */
export const FAR_SLACK: f32 = ROUNDING * 8 + 1;

/** 1 / direction, kept finite so that no slab test meets 0 × ∞. */
export function reciprocal(direction: Vec): Vec {
  return div(splat(1), v128.or(upper(absolute(direction), splat(1e-24)), signBits(direction)));
}

/** Where in a node, from an axis's lower planes, are the planes that a ray meets first. */
export function nearSide(direction: Vec, axis: i32): usize {
  return <usize>((i32x4.bitmask(direction) >> axis) & 1) * MIN_TO_MAX;
}

export function farSide(near: usize): usize {
  return near ^ MIN_TO_MAX;
}

// Floats that aren't negative order as integers do, and the integer instructions are quicker.

/** The distances at which a ray has crossed one plane of each box on every axis, or 0 if it starts past them. */
export function entryDistances(
  node: Node,
  sideX: usize,
  sideY: usize,
  sideZ: usize,
  originX: Four,
  originY: Four,
  originZ: Four,
  inverseX: Four,
  inverseY: Four,
  inverseZ: Four,
): Four {
  const x = mul(sub(v128.load(field(node, sideX), offsetof<Node>('minX')), originX), inverseX);
  const y = mul(sub(v128.load(field(node, sideY), offsetof<Node>('minY')), originY), inverseY);
  const z = mul(sub(v128.load(field(node, sideZ), offsetof<Node>('minZ')), originZ), inverseZ);
  return i32x4.max_s(i32x4.max_s(x, y), i32x4.max_s(z, zero()));
}

/** The distances at which it first leaves each box, or reaches `limit`. */
export function exitDistances(
  node: Node,
  sideX: usize,
  sideY: usize,
  sideZ: usize,
  originX: Four,
  originY: Four,
  originZ: Four,
  inverseX: Four,
  inverseY: Four,
  inverseZ: Four,
  limit: Four,
): Four {
  const x = mul(sub(v128.load(field(node, sideX), offsetof<Node>('minX')), originX), inverseX);
  const y = mul(sub(v128.load(field(node, sideY), offsetof<Node>('minY')), originY), inverseY);
  const z = mul(sub(v128.load(field(node, sideZ), offsetof<Node>('minZ')), originZ), inverseZ);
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

/** Whether the child at `top` starts beyond `limit`, by more than its key's slot bits can account for. */
export function startsBeyond(top: usize, limit: f32): bool {
  return load<i32>(top, DISTANCES) > (reinterpret<i32>(limit) | 3);
}
