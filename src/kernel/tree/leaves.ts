import { addressOf, field, nth, readTriple, write, writeLanes } from '../maths/memory';
import { absolute, add, largest, sub, Vec, vec, xOf, yOf, zero, zOf } from '../maths/vector';
import { cornerIndex, Geometry } from '../world';
import { indexOf, Tree } from './build';
import { Child, ChildKind, childAt, childSlot, Leaf } from './node';
import { Box } from './split';

/** Some of a tree's nodes, whose leaves are to be filled with triangles. */
@unmanaged
export class NodeRange {
  tree: Tree;
  start: i32;
  end: i32;
}

export function makeLeaves(range: NodeRange): void {
  const tree = range.tree;
  let count = 0;
  for (let i = range.start; i < range.end; i++) {
    for (let sizes = nth(tree.nodes, i).leafSizes; sizes; sizes >>>= 8) count += i32((sizes & 255) !== 0);
  }
  let leaf = nth(tree.leaves, atomic.add<i32>(field(tree, offsetof<Tree>('leavesMade')), count));
  for (let i = range.start; i < range.end; i++) {
    const node = nth(tree.nodes, i);
    for (let slot = 0; slot < 4; slot++) {
      const size = <i32>((node.leafSizes >>> (slot * 8)) & 255);
      if (!size) continue;
      fillLeaf(leaf, tree.geometry, changetype<Box>(childAt(node, slot)), size);
      store<Child>(childSlot(node, slot), addressOf(leaf) | ChildKind.Leaf);
      leaf = nth(leaf, 1);
    }
  }
  // A lone leaf needs no node over it.
  if (range.start === 0) tree.geometry.root = tree.leafCount === 1 ? childAt(tree.nodes, 0) : addressOf(tree.nodes);
}

function exactNormal(a: Vec, b: Vec, c: Vec): Vec {
  const abX = <f64>xOf(b) - xOf(a);
  const abY = <f64>yOf(b) - yOf(a);
  const abZ = <f64>zOf(b) - zOf(a);
  const acX = <f64>xOf(c) - xOf(a);
  const acY = <f64>yOf(c) - yOf(a);
  const acZ = <f64>zOf(c) - zOf(a);
  const normal = vec(<f32>(abY * acZ - abZ * acY), <f32>(abZ * acX - abX * acZ), <f32>(abX * acY - abY * acX));
  // Products with a smaller one would underflow. Such a triangle is far too small to see.
  return largest(absolute(normal)) > 1e-26 ? normal : zero();
}

function fillLeaf(leaf: Leaf, geometry: Geometry, boxes: Box, size: i32): void {
  for (let offset: usize = 0; offset !== offsetof<Leaf>(); offset += sizeof<v128>())
    v128.store(field(leaf, offset), zero());
  for (let lane = 0; lane < size; lane++) {
    const triangle = indexOf(nth(boxes, lane));
    const a = readTriple(geometry.positions, cornerIndex(geometry.triangles, triangle, 0));
    const b = readTriple(geometry.positions, cornerIndex(geometry.triangles, triangle, 1));
    const c = readTriple(geometry.positions, cornerIndex(geometry.triangles, triangle, 2));
    writeLanes(field(leaf, offsetof<Leaf>('aX')), lane, a);
    writeLanes(field(leaf, offsetof<Leaf>('abX')), lane, sub(b, a));
    writeLanes(field(leaf, offsetof<Leaf>('acX')), lane, sub(c, a));
    writeLanes(field(leaf, offsetof<Leaf>('normalX')), lane, exactNormal(a, b, c));
    write<f32>(field(leaf, offsetof<Leaf>('span')), lane, largest(add(absolute(sub(b, a)), absolute(sub(c, a)))));
    write<i32>(field(leaf, offsetof<Leaf>('triangles')), lane, triangle);
  }
}
