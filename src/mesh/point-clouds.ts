import { sideTable } from '../cached.js';
import { type Bounds, measureBounds } from './bounds.js';
import { analyseMatrix } from './matrices.js';
import type { Mesh } from './mesh.js';
import { transformVectors } from './vectors.js';

/** The meshes that stand for points. Each point is the mean of a run of `cornerCount` vertices. */
export const pointClouds = sideTable<Mesh, { pointCount: number; cornerCount: number }>('pointClouds');

/** The box round such a mesh's points, as `matrix` would place them. */
export function boundsOfPoints({ vertices }: Mesh, cornerCount: number, matrix: ArrayLike<number>): Bounds {
  const points = new Float64Array(vertices.length / cornerCount);
  for (let i = 0; i < vertices.length; i++)
    points[3 * Math.floor(i / (3 * cornerCount)) + (i % 3)] += vertices[i] / cornerCount;
  const { linear, offset } = analyseMatrix(matrix);
  transformVectors(points, linear, offset);
  return measureBounds(
    points,
    new Uint32Array(points.length / 3).map((_, point) => point),
  );
}
