// A deformed mesh takes its BVH's topology from its rest pose, and only the boxes and leaves are made again. They never
// come from the frame before, so a frame is the same whatever was rendered earlier.
import { addressOf, field, indexIn, nth, read, writeLanes } from '../maths/memory';
import { max4, maxComponent, min4, splat, sub } from '../maths/vector';
import { cornerOf, Geometry } from './instance';
import { fillLeaf, listCorners } from './leaves';
import { Child, ChildKind, childAt, childSlot, kindOf, Leaf, leafSizeAt, Node, open } from './node';
import { setBox } from './primitives';
import { Box, halfArea } from './sah';

/** Room for a geometry's BLAS, and the one that it is to be copied from. Both are laid out alike. */
@unmanaged
export class Refit {
  geometry: Geometry;
  nodes: Node;
  leaves: Leaf;
  restNodes: Node;
  restLeaves: Leaf;
  /** Its results: the root, and the surface area of all its boxes, and of its triangles' own, which no BVH changes. */
  root: Child;
  boxArea: f32;
  triangleArea: f32;
}

/** `bounds` is scratch space. */
export function refitBvh(refit: Refit, bounds: Box): void {
  refit.boxArea = refit.triangleArea = 0;
  refit.root = refitNode(refit, refit.restNodes, bounds);
}

/** Goes depth first, so that the areas are summed in one order however threads laid out the nodes. */
function refitNode(refit: Refit, rest: Node, bounds: Box): Child {
  const node = nth(refit.nodes, indexIn(refit.restNodes, rest));
  memory.copy(addressOf(node), addressOf(rest), offsetof<Node>());
  let min = splat(Infinity);
  let max = splat(-Infinity);
  for (let slot = 0; slot < 4 && isFilled(rest, slot); slot++) {
    const child = childAt(rest, slot);
    const refitted =
      kindOf(child) === ChildKind.Leaf
        ? refitLeaf(refit, open<Leaf>(child), leafSizeAt(rest, slot), bounds)
        : refitNode(refit, open<Node>(child), bounds);
    store<Child>(childSlot(node, slot), refitted);
    writeLanes(field(node, offsetof<Node>('minX')), slot, bounds.min);
    writeLanes(field(node, offsetof<Node>('maxX')), slot, bounds.max);
    refit.boxArea += halfArea(bounds.min, bounds.max);
    min = min4(min, bounds.min);
    max = max4(max, bounds.max);
  }
  node.extent = maxComponent(sub(max, min));
  bounds.min = min;
  bounds.max = max;
  return addressOf(node);
}

function isFilled(node: Node, slot: i32): bool {
  return read<f32>(field(node, offsetof<Node>('minX')), slot) < Infinity;
}

function refitLeaf(refit: Refit, rest: Leaf, size: i32, bounds: Box): Child {
  const geometry = refit.geometry;
  const leaf = nth(refit.leaves, indexIn(refit.restLeaves, rest));
  leaf.triangles = rest.triangles;
  let min = splat(Infinity);
  let max = splat(-Infinity);
  for (let lane = 0; lane < size; lane++) {
    const triangle = read<i32>(field(leaf, offsetof<Leaf>('triangles')), lane);
    const a = cornerOf(geometry, triangle, 0);
    const b = cornerOf(geometry, triangle, 1);
    const c = cornerOf(geometry, triangle, 2);
    const low = min4(min4(a, b), c);
    const high = max4(max4(a, b), c);
    refit.triangleArea += halfArea(low, high);
    min = min4(min, low);
    max = max4(max, high);
  }
  listCorners(leaf, geometry, size);
  fillLeaf(leaf, geometry);
  setBox(bounds, 0, min, max);
  return addressOf(leaf) | ChildKind.Leaf;
}
