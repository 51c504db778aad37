import type { Vector } from '../maths/vector.js';

export interface Bounds {
  min: Vector;
  max: Vector;
}

/** The box round the vertices that `triangles` use. */
export function measureBounds(vertices: Float64Array, triangles: Uint32Array): Bounds {
  const isUsed = markUsed(vertices.length / 3, triangles);
  const [x, y, z] = [0, 1, 2].map((axis) => measureAxis(vertices, isUsed, axis));
  return { min: [x.least, y.least, z.least], max: [x.most, y.most, z.most] };
}

/** 1 for each vertex that `triangles` use, and 0 for the rest. */
export function markUsed(vertexCount: number, triangles: Uint32Array): Uint8Array {
  const isUsed = new Uint8Array(vertexCount);
  for (let i = 0; i < triangles.length; i++) isUsed[triangles[i]] = 1;
  return isUsed;
}

function measureAxis(vertices: Float64Array, isUsed: Uint8Array, axis: number) {
  let least = Infinity;
  let most = -Infinity;
  for (let vertex = 0; vertex < isUsed.length; vertex++) {
    if (!isUsed[vertex]) continue;
    const value = vertices[3 * vertex + axis];
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return { least, most };
}
