import { addressOf, readLanes } from '../maths/memory';
import { FAR } from '../maths/scalar';
import {
  add,
  combine,
  cross,
  div,
  dot,
  dot4,
  Four,
  max4,
  mul,
  negate,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  vec4,
  xLanes,
  yLanes,
  zLanes,
} from '../maths/vector';
import { Polygon, pointOf } from './polygon';

@unmanaged
export class Triangle {
  a: Vec;
  b: Vec;
  c: Vec;
  /** Of about unit length. */
  normal: Vec;
  /** How far the true surface may lie from its plane, and beyond its edges. The margin is never the smaller. */
  depth: f32;
  margin: f32;
}

/** How far each corner of a triangle is outside each of four planes. */
@unmanaged
export class Planes {
  a: Four;
  b: Four;
  c: Four;
}

/**
 * The space that counts as on a triangle of the other surface, as the triangle in hand meets it. Planes 0 to 2 stand on
 * its edges, 3 and 4 are its top and bottom, and 5 and 6 blunt the ends of a sliver, which would otherwise reach far.
 */
@unmanaged
export class Prism {
  firstA: Four;
  firstB: Four;
  firstC: Four;
  restA: Four;
  restB: Four;
  restC: Four;
  triangle: i32;
}

export function longestEdge(triangle: Triangle): Vec {
  const ab = sub(triangle.b, triangle.a);
  const bc = sub(triangle.c, triangle.b);
  const ca = sub(triangle.a, triangle.c);
  const longer = dot(ab, ab) > dot(bc, bc) ? ab : bc;
  return dot(longer, longer) > dot(ca, ca) ? longer : ca;
}

/** Of the two triangles, the coarser sets the prism's size. */
export function setUpPrism(prism: Prism, other: Triangle, own: Triangle): void {
  const depth = max<f32>(own.depth, other.depth);
  const margin = max<f32>(own.margin, other.margin);
  const normal = other.normal;
  const fromAb = cross(sub(other.b, other.a), normal);
  const fromBc = cross(sub(other.c, other.b), normal);
  const fromCa = cross(sub(other.a, other.c), normal);
  const along = longestEdge(other);
  setUpPlanes(planesOf(prism, 0), fromAb, fromBc, fromCa, normal, vec4(margin, margin, margin, depth), other, own);
  const rest = vec4(depth, margin, margin, FAR);
  setUpPlanes(planesOf(prism, 1), negate(normal), along, negate(along), along, rest, other, own);
}

function planesOf(prism: Prism, four: i32): Planes {
  return changetype<Planes>(addressOf(prism) + <usize>four * offsetof<Planes>());
}

/** Each plane faces in one of four directions, and lies its `gap` beyond all of the other triangle. */
function setUpPlanes(planes: Planes, p: Vec, q: Vec, r: Vec, s: Vec, gaps: Four, other: Triangle, own: Triangle): void {
  let x = xLanes(p, q, r, s);
  let y = yLanes(p, q, r, s);
  let z = zLanes(p, q, r, s);
  const shrink = div(splat(1), f32x4.sqrt(dot4(x, y, z, x, y, z)));
  x = mul(x, shrink);
  y = mul(y, shrink);
  z = mul(z, shrink);
  const origin = other.a;
  const support = max4(splat(0), max4(combine(x, y, z, sub(other.b, origin)), combine(x, y, z, sub(other.c, origin))));
  const offsets = add(support, gaps);
  planes.a = sub(combine(x, y, z, sub(own.a, origin)), offsets);
  planes.b = sub(combine(x, y, z, sub(own.b, origin)), offsets);
  planes.c = sub(combine(x, y, z, sub(own.c, origin)), offsets);
}

export function planeOf(prism: Prism, plane: i32): Vec {
  return readLanes(addressOf(planesOf(prism, plane >> 2)), plane & 3);
}

/** In place of a set of planes: one of them has the whole polygon outside it. */
export const APART = -1;

/** The planes that cut a polygon, as bits, by Cohen and Sutherland's outcodes. None do if it is inside the prism. */
export function cuttingPlanes(prism: Prism, polygon: Polygon): i32 {
  let some = 0;
  let all = -1;
  for (let i = 0; i < polygon.count; i++) {
    const point = pointOf(polygon, i);
    const outcode = outside(planesOf(prism, 0), point) | (outside(planesOf(prism, 1), point) << 4);
    some |= outcode;
    all &= outcode;
  }
  return all ? APART : some;
}

function outside(planes: Planes, point: Vec): i32 {
  const distances = dot4(planes.a, planes.b, planes.c, splatX(point), splatY(point), splatZ(point));
  return i32x4.bitmask(f32x4.gt(distances, splat(0)));
}
