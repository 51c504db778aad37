import type { Triple } from './mesh-data.js';

export interface Bounds {
  min: Triple;
  max: Triple;
}

/** The box round the vertices that `triangles` use. */
export function measureBounds(vertices: Float64Array, triangles: Uint32Array): Bounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < triangles.length; i++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = vertices[3 * triangles[i] + axis];
      if (value < min[axis]) min[axis] = value;
      if (value > max[axis]) max[axis] = value;
    }
  }
  return { min, max };
}
