import earcut from 'earcut';
import { splitOutline, turn } from './diagonals.js';

const triangle = [0, 1, 2];
const quadFrom0 = [0, 1, 2, 0, 2, 3];
const quadFrom1 = [1, 2, 3, 1, 3, 0];

/**
 * Triangulates a polygon, convex or not, and keeps its winding. The first `count` of `corners` are its vertex
 * indices. The result holds three positions in `corners` for each triangle, so it serves a corner's other data too.
 */
export function triangulate(vertices: Float64Array, corners: ArrayLike<number>, count: number): readonly number[] {
  if (count > 3 && isSamePoint(vertices, corners[0], corners[count - 1])) count--;
  if (count < 3) return [];
  if (count === 3) return triangle;
  if (count === 4) return foldsBack(vertices, corners) ? quadFrom1 : quadFrom0;

  const points = flatten(vertices, corners, count);
  const triangles: number[] = [];
  for (const ring of splitOutline(points)) clipEars(points, ring, triangles);
  return triangles;
}

function isSamePoint(vertices: Float64Array, a: number, b: number): boolean {
  for (let axis = 0; axis < 3; axis++) if (vertices[3 * a + axis] !== vertices[3 * b + axis]) return false;
  return true;
}

/** Whether a quad's corners 1 and 3 are on the same side of its other diagonal, which then lies outside it. */
function foldsBack(vertices: Float64Array, corners: ArrayLike<number>): boolean {
  let [bd, bc, cd, cc] = [0, 0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const origin = vertices[3 * corners[0] + axis];
    const b = vertices[3 * corners[1] + axis] - origin;
    const c = vertices[3 * corners[2] + axis] - origin;
    const d = vertices[3 * corners[3] + axis] - origin;
    bd += b * d;
    bc += b * c;
    cd += c * d;
    cc += c * c;
  }
  return bc * cd < bd * cc; // (b × c) · (c × d) < 0, by Lagrange's identity
}

/** Projects a polygon along the axis that it faces most, so that it runs anticlockwise. */
function flatten(vertices: Float64Array, corners: ArrayLike<number>, count: number): Float64Array {
  const coordinate = (corner: number, axis: number) =>
    vertices[3 * corners[corner % count] + (axis % 3)] - vertices[3 * corners[0] + (axis % 3)];
  let [facing, largestArea] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let area = 0;
    for (let i = 0; i < count; i++) {
      area += coordinate(i, axis + 1) * coordinate(i + 1, axis + 2);
      area -= coordinate(i, axis + 2) * coordinate(i + 1, axis + 1);
    }
    if (Math.abs(area) > Math.abs(largestArea)) [facing, largestArea] = [axis, area];
  }
  const points = new Float64Array(2 * count);
  for (let i = 0; i < count; i++) {
    points[2 * i] = coordinate(i, facing + 1);
    points[2 * i + 1] = coordinate(i, facing + 2) * Math.sign(largestArea);
  }
  return points;
}

function clipEars(points: Float64Array, ring: number[], triangles: number[]): void {
  const coordinates: number[] = [];
  for (const point of ring) coordinates.push(points[2 * point], points[2 * point + 1]);
  const ears = earcut(coordinates);
  const isUsed = new Uint8Array(ring.length);
  for (const corner of ears) isUsed[corner] = 1;
  const after = (corner: number) => (corner + 1) % ring.length;

  // earcut drops corners that lie on a straight edge. Neighbouring faces meet at them, so they are put back.
  const add = (a: number, b: number, c: number): void => {
    for (let edge = 0; edge < 3; edge++, [a, b, c] = [b, c, a]) {
      let end = after(a);
      while (!isUsed[end]) end = after(end);
      if (end !== b || end === after(a)) continue;
      for (let corner = a; corner !== b; corner = after(corner)) isUsed[corner] = 1;
      for (let corner = a; corner !== b; corner = after(corner)) add(corner, after(corner), c);
      return;
    }
    triangles.push(ring[a], ring[b], ring[c]);
  };
  for (let i = 0; i < ears.length; i += 3) {
    const [a, b, c] = [ears[i], ears[i + 1], ears[i + 2]];
    if (turn(points, ring[a], ring[b], ring[c]) < 0) add(a, c, b);
    else add(a, b, c);
  }
}
