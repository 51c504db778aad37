import { addressOf, field, nth, read, readTriple, write } from '../maths/memory';
import { absolute, add, exactCross4, Four, manhattan, max4, splat, sub, xLanes, yLanes, zLanes } from '../maths/vector';
import { Bvh } from './bvh';
import { cornerIndex, Geometry } from './instance';
import { Child, ChildKind, childAt, childSlot, Leaf, leafSizeAt } from './node';
import { indexOf } from './primitives';
import { Box } from './sah';

/** Some of a BVH's nodes, whose leaves are to be filled with triangles. */
@unmanaged
export class NodeRange {
  bvh: Bvh;
  start: i32;
  end: i32;
}

export function makeLeaves(range: NodeRange): void {
  const bvh = range.bvh;
  let count = 0;
  for (let i = range.start; i < range.end; i++) {
    for (let sizes = nth(bvh.nodes, i).leafSizes; sizes; sizes >>>= 8) count += i32((sizes & 255) !== 0);
  }
  const first = nth(bvh.leaves, atomic.add<i32>(field(bvh, offsetof<Bvh>('leavesMade')), count));
  let leaf = first;
  for (let i = range.start; i < range.end; i++) {
    const node = nth(bvh.nodes, i);
    for (let slot = 0; slot < 4; slot++) {
      const size = leafSizeAt(node, slot);
      if (!size) continue;
      const boxes = changetype<Box>(childAt(node, slot));
      for (let lane = 0; lane < size; lane++) {
        write<i32>(field(leaf, offsetof<Leaf>('triangles')), lane, indexOf(nth(boxes, lane)));
      }
      listCorners(leaf, bvh.geometry, size);
      store<Child>(childSlot(node, slot), addressOf(leaf) | ChildKind.Leaf);
      leaf = nth(leaf, 1);
    }
  }
  // Indices and vertices are both scattered through memory. Two short loops keep more reads in flight than one long one.
  for (let i = 0; i < count; i++) fillLeaf(nth(first, i), bvh.geometry);
  // A lone leaf needs no node over it.
  if (range.start === 0) bvh.geometry.root = bvh.leafCount === 1 ? childAt(bvh.nodes, 0) : addressOf(bvh.nodes);
}

/** Notes the vertex numbers of a leaf's triangles in place of each x. A spare lane gets one vertex three times. */
export function listCorners(leaf: Leaf, geometry: Geometry, size: i32): void {
  leaf.aX =
    leaf.abX =
    leaf.acX =
      i32x4.splat(cornerIndex(geometry.triangles, i32x4.extract_lane(leaf.triangles, 0), 0));
  for (let lane = 0; lane < size; lane++) {
    const triangle = read<i32>(field(leaf, offsetof<Leaf>('triangles')), lane);
    write<i32>(field(leaf, offsetof<Leaf>('aX')), lane, cornerIndex(geometry.triangles, triangle, 0));
    write<i32>(field(leaf, offsetof<Leaf>('abX')), lane, cornerIndex(geometry.triangles, triangle, 1));
    write<i32>(field(leaf, offsetof<Leaf>('acX')), lane, cornerIndex(geometry.triangles, triangle, 2));
  }
}

/** Replaces the four vertex numbers at `x` with the vertices themselves, in three consecutive `Four`s. */
function fetchCorners(geometry: Geometry, x: usize): void {
  const first = readTriple(geometry.positions, read<i32>(x, 0));
  const second = readTriple(geometry.positions, read<i32>(x, 1));
  const third = readTriple(geometry.positions, read<i32>(x, 2));
  const fourth = readTriple(geometry.positions, read<i32>(x, 3));
  write<Four>(x, 0, xLanes(first, second, third, fourth));
  write<Four>(x, 1, yLanes(first, second, third, fourth));
  write<Four>(x, 2, zLanes(first, second, third, fourth));
}

/** Follows `listCorners`. */
export function fillLeaf(leaf: Leaf, geometry: Geometry): void {
  fetchCorners(geometry, field(leaf, offsetof<Leaf>('aX')));
  fetchCorners(geometry, field(leaf, offsetof<Leaf>('abX')));
  fetchCorners(geometry, field(leaf, offsetof<Leaf>('acX')));
  leaf.abX = sub(leaf.abX, leaf.aX);
  leaf.abY = sub(leaf.abY, leaf.aY);
  leaf.abZ = sub(leaf.abZ, leaf.aZ);
  leaf.acX = sub(leaf.acX, leaf.aX);
  leaf.acY = sub(leaf.acY, leaf.aY);
  leaf.acZ = sub(leaf.acZ, leaf.aZ);
  const spanX = add(absolute(leaf.abX), absolute(leaf.acX));
  const spanY = add(absolute(leaf.abY), absolute(leaf.acY));
  leaf.span = max4(max4(spanX, spanY), add(absolute(leaf.abZ), absolute(leaf.acZ)));

  const x = exactCross4(leaf.abY, leaf.abZ, leaf.acY, leaf.acZ);
  const y = exactCross4(leaf.abZ, leaf.abX, leaf.acZ, leaf.acX);
  const z = exactCross4(leaf.abX, leaf.abY, leaf.acX, leaf.acY);
  // Products with a smaller normal would underflow. Such a triangle is far too small to see.
  const hasArea = f32x4.gt(manhattan(x, y, z), splat(1e-26));
  leaf.normalX = v128.and(hasArea, x);
  leaf.normalY = v128.and(hasArea, y);
  leaf.normalZ = v128.and(hasArea, z);
}
