import { Geometry } from '../bvh/instance';
import { Child, ChildKind, childAt, kindOf, Leaf, leafSizeAt, Node, open } from '../bvh/node';
import { field, read, readLanes, write, writeLanes } from '../maths/memory';
import { add, maxComponent, splat, sub, Vec, wOf, xOf } from '../maths/vector';
import { Triangle } from './prism';

/** One of the two surfaces that are compared. Its BVH serves nothing else, so it may be altered. */
@unmanaged
export class DiffSurface {
  geometry: Geometry;
  root: Node;
  /** Four floats a triangle: the margins at its corners, then its depth. */
  tolerances: usize;
}

export function readTolerances(triangle: Triangle, surface: DiffSurface, index: i32): void {
  triangle.margins = read<Vec>(surface.tolerances, index);
  triangle.margin = maxComponent(triangle.margins);
  triangle.depth = wOf(triangle.margins);
}

export function triangleIn(leaf: Leaf, lane: i32): i32 {
  return read<i32>(field(leaf, offsetof<Leaf>('triangles')), lane);
}

/** Grows each box below a node by the widest margin in it, and gives the widest of all. */
export function widenBoxes(surface: DiffSurface, node: Node): f32 {
  const mins = field(node, offsetof<Node>('minX'));
  const maxes = field(node, offsetof<Node>('maxX'));
  let widest: f32 = 0;
  for (let slot = 0; slot < 4; slot++) {
    const min = readLanes(mins, slot);
    if (xOf(min) > xOf(readLanes(maxes, slot))) continue;
    const child: Child = childAt(node, slot);
    const margin =
      kindOf(child) === ChildKind.Leaf
        ? noteMargins(surface, open<Leaf>(child), leafSizeAt(node, slot))
        : widenBoxes(surface, open<Node>(child));
    writeLanes(mins, slot, sub(min, splat(margin)));
    writeLanes(maxes, slot, add(readLanes(maxes, slot), splat(margin)));
    widest = max<f32>(widest, margin);
  }
  return widest;
}

/** Only rays need a leaf's `span`, so its triangles' margins take that place. */
function noteMargins(surface: DiffSurface, leaf: Leaf, size: i32): f32 {
  let widest: f32 = 0;
  for (let lane = 0; lane < size; lane++) {
    const margin = maxComponent(read<Vec>(surface.tolerances, triangleIn(leaf, lane)));
    write<f32>(field(leaf, offsetof<Leaf>('span')), lane, margin);
    widest = max<f32>(widest, margin);
  }
  return widest;
}
