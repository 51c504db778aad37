import { expect } from 'vitest';
import { surfaceArea } from '../../src/mesh/measure.js';
import { pointClouds } from '../../src/mesh/point-clouds.js';
import { placeInstances } from '../../src/scene/take-snapshot.js';

/** The triangle count, bounds and area of a scene's placed meshes. */
export function measure(scene, options) {
  const result = { triangles: 0, area: 0, min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  for (const { mesh, matrix } of placeInstances(scene, options)) {
    if (pointClouds.has(mesh)) continue;
    result.triangles += mesh.triangleCount;
    result.area += surfaceArea(mesh, matrix);
    for (const index of mesh.triangleIndices) {
      const [x, y, z] = mesh.vertices.subarray(3 * index, 3 * index + 3);
      for (const axis of [0, 1, 2]) {
        const value = matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
        result.min[axis] = Math.min(result.min[axis], value);
        result.max[axis] = Math.max(result.max[axis], value);
      }
    }
  }
  return result;
}

/** Matches a list of numbers to three decimal places. */
export const near = (values) => values.map((value) => expect.closeTo(value, 3));
