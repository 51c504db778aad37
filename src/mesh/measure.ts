import { type Bounds, measureBounds } from './bounds.js';
import { Facet } from './facet.js';
import { analyseMatrix } from './matrices.js';
import type { Mesh } from './mesh.js';
import { boundsOfPoints, pointClouds } from './point-clouds.js';
import { topologyOf } from './topology.js';
import { transformVectors } from './vectors.js';

/** The area of the mesh's triangles, as `matrix` would place them. */
export function surfaceArea(mesh: Mesh, matrix?: ArrayLike<number>): number {
  const m = matrix ? analyseMatrix(matrix).forNormals : Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  const facet = new Facet(mesh.vertices, mesh.triangleIndices);
  let total = 0;
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    facet.measure(3 * triangle);
    // A flat patch grows by as much as the cofactor matrix stretches its normal.
    const { x, y, z, area } = facet;
    const stretchedX = m[0] * x + m[3] * y + m[6] * z;
    const stretchedY = m[1] * x + m[4] * y + m[7] * z;
    const stretchedZ = m[2] * x + m[5] * y + m[8] * z;
    total += area * Math.sqrt(stretchedX ** 2 + stretchedY ** 2 + stretchedZ ** 2);
  }
  return total;
}

/** The exact box round the mesh's triangles, or the points that they stand for, as `matrix` would place them. */
export function transformedBounds(mesh: Mesh, matrix: ArrayLike<number>): Bounds {
  const cloud = pointClouds.get(mesh);
  if (cloud) return boundsOfPoints(mesh, cloud.cornerCount, matrix);
  const { linear, offset } = analyseMatrix(matrix);
  const vertices = mesh.vertices.slice();
  transformVectors(vertices, linear, offset);
  return measureBounds(vertices, mesh.triangleIndices);
}

/** Whether the surface has no rim: with coinciding vertices joined, an even number of triangles meets at every edge. */
export function isClosed(mesh: Mesh): boolean {
  return topologyOf(mesh).isClosed;
}
