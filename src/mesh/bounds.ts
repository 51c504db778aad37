import { length, minus, plus, times, type Vector } from '../maths/vector.js';

/** An axis-aligned bounding box. */
export interface Bounds {
  min: Vector;
  max: Vector;
}

export const middleOf = ({ min, max }: Bounds) => times(plus(min, max), 0.5);
export const diagonalOf = ({ min, max }: Bounds) => length(minus(max, min));

/** The box round the vertices that `triangles` use. */
export function measureBounds(vertices: Float64Array, triangles: Uint32Array): Bounds {
  const isUsed = new Uint8Array(vertices.length / 3);
  for (let i = 0; i < triangles.length; i++) isUsed[triangles[i]] = 1;
  return boxOf(vertices, findExtremes(vertices, isUsed));
}

/** With no points, `min` is +∞ and `max` −∞. */
export function boxOf(points: Float64Array, extremes = findExtremes(points)): Bounds {
  const [x, y, z, maxX, maxY, maxZ] = extremes.map(
    (at, side) => points[at + (side % 3)] ?? (side < 3 ? Infinity : -Infinity),
  );
  return { min: [x, y, z], max: [maxX, maxY, maxZ] };
}

/** Where the points with the lowest x, y and z start, then the highest. Those with a 0 in `mask` don't count. */
export function findExtremes(points: Float64Array, mask?: Uint8Array): number[] {
  const [x, y, z] = [0, 1, 2].map((axis) => extremesAlong(axis, points, mask));
  return [x.lowest, y.lowest, z.lowest, x.highest, y.highest, z.highest];
}

function extremesAlong(axis: number, points: Float64Array, mask?: Uint8Array) {
  let [min, max, lowest, highest] = [Infinity, -Infinity, points.length, points.length];
  for (let point = 0, at = 0; at < points.length; point++, at += 3) {
    if (mask !== undefined && mask[point] === 0) continue;
    const value = points[at + axis];
    if (value < min) {
      min = value;
      lowest = at;
    }
    if (value > max) {
      max = value;
      highest = at;
    }
  }
  return { lowest, highest };
}
