import { MAX_DEPTH } from '../bvh/bvh';
import { Child, ChildKind, childAt, kindOf, Leaf, Node, open } from '../bvh/node';
import { newArray, newStructs } from '../maths/allocate';
import { addressOf, field, nth, read, readLanes, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import {
  absolute,
  add,
  combine,
  cross,
  Four,
  manhattan,
  max4,
  maxComponent,
  min4,
  normalize,
  scale,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  xLanes,
  yLanes,
  zero,
  zLanes,
} from '../maths/vector';
import { Polygon, pointOf } from './polygon';
import { APART, cuttingPlanes, longestEdge, Prism, setUpPrism, Triangle } from './prism';
import { DiffSurface, readTolerances, triangleIn } from './surface';

export const MAX_PRISMS = 48;

/** Finds the prisms that may cut a polygon of `own`. */
@unmanaged
export class PrismSearch {
  /** The box round the polygon. */
  min: Vec;
  max: Vec;
  /** The triangle's own axes, and the polygon's box in those, which is far tighter round a slanted sliver. */
  along: Vec;
  across: Vec;
  ownMin: Vec;
  ownMax: Vec;
  own: Triangle = new Triangle();
  other: Triangle = new Triangle();
  prisms: Prism = newStructs<Prism>(MAX_PRISMS);
  count: i32;
  stack: usize = newArray<Child>(MAX_DEPTH * 3 + 4);
}

export enum Found {
  /** Every prism that cuts the polygon is listed. There may be none. */
  All,
  /** The list is full. */
  TooMany,
  /** One prism holds the whole polygon. */
  Cover,
}

export function positionOf(triangle: Triangle, weights: Vec): Vec {
  return combine(triangle.a, triangle.b, triangle.c, weights);
}

export function findPrisms(search: PrismSearch, surface: DiffSurface, polygon: Polygon): Found {
  bound(search, polygon);
  search.count = 0;
  let size = 0;
  let child: Child = addressOf(surface.root);
  while (true) {
    if (kindOf(child) === ChildKind.Node) {
      const node = open<Node>(child);
      for (let slots = nearBoxes(search, node); slots; slots &= slots - 1) {
        write<Child>(search.stack, size++, childAt(node, ctz(slots)));
      }
    } else {
      const leaf = open<Leaf>(child);
      for (let lanes = nearTriangles(search, leaf); lanes; lanes &= lanes - 1) {
        if (addPrism(search, surface, leaf, ctz(lanes), polygon)) return Found.Cover;
        if (search.count === MAX_PRISMS) return Found.TooMany;
      }
    }
    if (size === 0) return Found.All;
    child = read<Child>(search.stack, --size);
  }
}

function bound(search: PrismSearch, polygon: Polygon): void {
  const own = search.own;
  const along = normalize(longestEdge(own));
  const across = cross(own.normal, along);
  const x = xLanes(along, across, own.normal, zero());
  const y = yLanes(along, across, own.normal, zero());
  const z = zLanes(along, across, own.normal, zero());
  search.along = along;
  search.across = across;
  search.min = search.ownMin = splat(FAR);
  search.max = search.ownMax = splat(-FAR);
  for (let i = 0; i < polygon.count; i++) {
    const point = positionOf(own, pointOf(polygon, i));
    const ownPoint = combine(x, y, z, point);
    search.min = min4(search.min, point);
    search.max = max4(search.max, point);
    search.ownMin = min4(search.ownMin, ownPoint);
    search.ownMax = max4(search.ownMax, ownPoint);
  }
}

/** Whether each of four intervals comes within its `gap` of another. */
function overlap(min: Four, max: Four, otherMin: Four, otherMax: Four, gap: Four): Four {
  return f32x4.le(max4(sub(min, otherMax), sub(otherMin, max)), gap);
}

/** Which of a node's boxes are within the margin of the polygon, as bits, by separating axes. */
function nearBoxes(search: PrismSearch, node: Node): i32 {
  const gap = splat(search.own.margin);
  let near = overlap(node.minX, node.maxX, splatX(search.min), splatX(search.max), gap);
  near = v128.and(near, overlap(node.minY, node.maxY, splatY(search.min), splatY(search.max), gap));
  near = v128.and(near, overlap(node.minZ, node.maxZ, splatZ(search.min), splatZ(search.max), gap));
  near = v128.and(near, boxesOverlap(node, search.across, splatY(search.ownMin), splatY(search.ownMax), gap));
  near = v128.and(near, boxesOverlap(node, search.own.normal, splatZ(search.ownMin), splatZ(search.ownMax), gap));
  return i32x4.bitmask(near);
}

function boxesOverlap(node: Node, axis: Vec, min: Four, max: Four, gap: Four): Four {
  const half = scale(axis, 0.5);
  const center = combine(add(node.minX, node.maxX), add(node.minY, node.maxY), add(node.minZ, node.maxZ), half);
  const radius = combine(
    sub(node.maxX, node.minX),
    sub(node.maxY, node.minY),
    sub(node.maxZ, node.minZ),
    absolute(half),
  );
  return overlap(sub(center, radius), add(center, radius), min, max, gap);
}

/** Likewise for a leaf's triangles. Those with no area, as in a spare lane, are left out. */
function nearTriangles(search: PrismSearch, leaf: Leaf): i32 {
  const gap = max4(splat(search.own.margin), leaf.span);
  let near = f32x4.gt(manhattan(leaf.normalX, leaf.normalY, leaf.normalZ), zero());
  near = v128.and(near, trianglesOverlap(leaf, search.along, splatX(search.ownMin), splatX(search.ownMax), gap));
  near = v128.and(near, trianglesOverlap(leaf, search.across, splatY(search.ownMin), splatY(search.ownMax), gap));
  near = v128.and(near, trianglesOverlap(leaf, search.own.normal, splatZ(search.ownMin), splatZ(search.ownMax), gap));
  return i32x4.bitmask(near);
}

function trianglesOverlap(leaf: Leaf, axis: Vec, min: Four, max: Four, gap: Four): Four {
  const a = combine(leaf.aX, leaf.aY, leaf.aZ, axis);
  const ab = combine(leaf.abX, leaf.abY, leaf.abZ, axis);
  const ac = combine(leaf.acX, leaf.acY, leaf.acZ, axis);
  return overlap(add(a, min4(zero(), min4(ab, ac))), add(a, max4(zero(), max4(ab, ac))), min, max, gap);
}

/** Lists a triangle's prism if it cuts the polygon. Gives true if it holds all of it. */
function addPrism(search: PrismSearch, surface: DiffSurface, leaf: Leaf, lane: i32, polygon: Polygon): bool {
  const triangle = triangleIn(leaf, lane);
  const other = search.other;
  other.a = readLanes(field(leaf, offsetof<Leaf>('aX')), lane);
  other.b = add(other.a, readLanes(field(leaf, offsetof<Leaf>('abX')), lane));
  other.c = add(other.a, readLanes(field(leaf, offsetof<Leaf>('acX')), lane));
  other.normal = tame(readLanes(field(leaf, offsetof<Leaf>('normalX')), lane));
  readTolerances(other, surface, triangle);
  const prism = nth(search.prisms, search.count);
  setUpPrism(prism, other, search.own);
  const planes = cuttingPlanes(prism, polygon);
  if (planes === 0) return true;
  if (planes === APART) return false;
  // A long triangle is in several leaves.
  for (let i = 0; i < search.count; i++) if (nth(search.prisms, i).triangle === triangle) return false;
  prism.triangle = triangle;
  search.count++;
  return false;
}

/** Scales a vector to about unit length, even one whose square would underflow. */
function tame(v: Vec): Vec {
  return scale(v, <f32>1 / maxComponent(absolute(v)));
}
