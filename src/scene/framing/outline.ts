import { type Bounds, boxOf, findExtremes } from '../../mesh/bounds.js';

/** Cells along each side of the six faces of the cube of directions. */
const side = 16;
const cells = 6 * side * side;
/** The most points that an outline keeps: one a cell, and the extremes of each axis. */
const outlineSize = cells + 6;
/** From the exact middle, a symmetric shape's points tie, and the last bit of an engine's sines would pick among them. */
const nearlyHalf = [0.5000013, 0.5000029, 0.5000071];

/** Gathers any number of transformed points in bounded memory, keeping those on the outside. */
export class OutlineBuilder {
  private points = new Float64Array(3 * 64);
  private length = 0;

  add(points: Float64Array, matrix: Readonly<Float64Array>): void {
    if (this.length + points.length > this.points.length) this.makeRoom(points.length);
    const target = this.points;
    let end = this.length;
    for (let at = 0; at < points.length; at += 3) {
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      target[end++] = matrix[0] * x + matrix[4] * y + matrix[8] * z + matrix[12];
      target[end++] = matrix[1] * x + matrix[5] * y + matrix[9] * z + matrix[13];
      target[end++] = matrix[2] * x + matrix[6] * y + matrix[10] * z + matrix[14];
    }
    this.length = end;
  }

  finish(): Float64Array {
    return outermost(this.points.subarray(0, this.length));
  }

  private makeRoom(extra: number): void {
    const kept = this.length > 3 * 32 * outlineSize ? this.finish() : this.points.subarray(0, this.length);
    if (kept.length + extra > this.points.length) this.points = new Float64Array(2 * (kept.length + extra));
    this.points.set(kept);
    this.length = kept.length;
  }
}

/**
 * Stands in for a convex hull, in linear time. With the points' box squeezed into a cube, it keeps the farthest point
 * in each small range of directions from the middle. Corners survive exactly, and curves lose very little.
 */
function outermost(points: Float64Array): Float64Array {
  if (points.length <= 3 * outlineSize) return points.slice();
  const extremes = findExtremes(points);
  const { min, max } = boxOf(points, extremes);
  const [middleX, middleY, middleZ] = min.map((low, axis) => low + (max[axis] - low) * nearlyHalf[axis]);
  const [scaleX, scaleY, scaleZ] = min.map((low, axis) => 1 / Math.max(max[axis] - low, 1e-300));
  const reach = new Float64Array(cells);
  const farthest = new Uint32Array(cells).fill(extremes[0]);
  for (let at = 0; at < points.length; at += 3) {
    const x = (points[at] - middleX) * scaleX;
    const y = (points[at + 1] - middleY) * scaleY;
    const z = (points[at + 2] - middleZ) * scaleZ;
    const squared = x * x + y * y + z * z;
    const cell = cellOf(x, y, z);
    if (squared > reach[cell]) {
      reach[cell] = squared;
      farthest[cell] = at;
    }
  }
  return pick(points, [...new Set([...extremes, ...farthest])]);
}

function cellOf(x: number, y: number, z: number): number {
  if (Math.abs(x) >= Math.abs(y) && Math.abs(x) >= Math.abs(z)) return cellOnFace(0, x, y, z);
  return Math.abs(y) >= Math.abs(z) ? cellOnFace(2, y, x, z) : cellOnFace(4, z, x, y);
}

function cellOnFace(face: number, outward: number, u: number, v: number): number {
  const scale = (0.4999 * side) / Math.abs(outward);
  return ((outward > 0 ? face : face + 1) * side + ((u * scale + side / 2) | 0)) * side + ((v * scale + side / 2) | 0);
}

function pick(points: Float64Array, offsets: readonly number[]): Float64Array {
  const picked = new Float64Array(3 * offsets.length);
  for (let at = 0; at < picked.length; at++) picked[at] = points[offsets[(at / 3) | 0] + (at % 3)];
  return picked;
}

export function cornersOf({ min, max }: Bounds): Float64Array {
  return Float64Array.from({ length: 24 }, (_, at) => ((Math.floor(at / 3) >> (at % 3)) & 1 ? max : min)[at % 3]);
}

/** The outline of the vertices that `mask` has a 1 for. */
export function outlineOf(vertices: Float64Array, mask: Uint8Array): Float64Array {
  if (!mask.includes(0)) return outermost(vertices);
  const points = new Float64Array(vertices.length);
  let end = 0;
  for (let vertex = 0; vertex < mask.length; vertex++) {
    if (mask[vertex]) for (let axis = 0; axis < 3; axis++) points[end++] = vertices[3 * vertex + axis];
  }
  return outermost(points.subarray(0, end));
}
