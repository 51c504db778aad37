import { addressOf, readLanes } from '../maths/memory';
import { FAR } from '../maths/scalar';
import {
  combine,
  cross,
  div,
  dot,
  dot4,
  Four,
  max4,
  min4,
  mul,
  negate,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  vec4,
  withW,
  xLanes,
  yLanes,
  yzx,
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
  /** How far the true surface may reach beyond its outline at each corner, and the widest of those. */
  margins: Vec;
  margin: f32;
  /** How far the true surface may lie from its plane. No margin is less. */
  depth: f32;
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
 * its edges, 3 and 7 are its top and bottom, and 4 and 5 blunt the ends of a sliver, which would otherwise reach far.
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

export function setUpPrism(prism: Prism, other: Triangle, own: Triangle): void {
  const normal = other.normal;
  const fromAb = cross(sub(other.b, other.a), normal);
  const fromBc = cross(sub(other.c, other.b), normal);
  const fromCa = cross(sub(other.a, other.c), normal);
  const along = longestEdge(other);
  const first = planesOf(prism, 0);
  const rest = planesOf(prism, 1);
  touch(first, fromAb, fromBc, fromCa, normal, other, own);
  touch(rest, along, negate(along), along, negate(normal), other, own);
  // An edge is a chord of a curved outline only if both its ends are on that.
  moveOut(first, withW(min4(other.margins, yzx(other.margins)), other.depth), own);
  moveOut(rest, vec4(other.margin, other.margin, FAR, other.depth), own);
}

/** Of the two triangles, the coarser sets each gap. The fourth plane is a top or a bottom. */
function moveOut(planes: Planes, gaps: Four, own: Triangle): void {
  planes.a = sub(planes.a, max4(gaps, withW(splatX(own.margins), own.depth)));
  planes.b = sub(planes.b, max4(gaps, withW(splatY(own.margins), own.depth)));
  planes.c = sub(planes.c, max4(gaps, withW(splatZ(own.margins), own.depth)));
}

function planesOf(prism: Prism, four: i32): Planes {
  return changetype<Planes>(addressOf(prism) + <usize>four * offsetof<Planes>());
}

/** Each plane faces in one of four directions, and just touches the other triangle. */
function touch(planes: Planes, p: Vec, q: Vec, r: Vec, s: Vec, other: Triangle, own: Triangle): void {
  let x = xLanes(p, q, r, s);
  let y = yLanes(p, q, r, s);
  let z = zLanes(p, q, r, s);
  const shrink = div(splat(1), f32x4.sqrt(dot4(x, y, z, x, y, z)));
  x = mul(x, shrink);
  y = mul(y, shrink);
  z = mul(z, shrink);
  const origin = other.a;
  const support = max4(splat(0), max4(combine(x, y, z, sub(other.b, origin)), combine(x, y, z, sub(other.c, origin))));
  planes.a = sub(combine(x, y, z, sub(own.a, origin)), support);
  planes.b = sub(combine(x, y, z, sub(own.b, origin)), support);
  planes.c = sub(combine(x, y, z, sub(own.c, origin)), support);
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
