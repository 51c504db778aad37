// Exporters write the result of a failed division as it is. The faces that use such a vertex are left out.
import { MeshrayError } from '../error.js';

/** Whether float32 can hold the vertex that starts at `at`. */
const isFiniteAt = (vertices: Float64Array, at: number) =>
  Math.abs(vertices[at]) < 3.4e38 && Math.abs(vertices[at + 1]) < 3.4e38 && Math.abs(vertices[at + 2]) < 3.4e38;

export function isAllFinite(vertices: Float64Array): boolean {
  for (let at = 0; at < vertices.length; at += 3) if (!isFiniteAt(vertices, at)) return false;
  return true;
}

/** Whether all the vertices that the first `count` of `corners` point to are finite. */
export function isFiniteFace(vertices: Float64Array, corners: ArrayLike<number>, count: number): boolean {
  for (let i = 0; i < count; i++) if (!isFiniteAt(vertices, 3 * corners[i])) return false;
  return true;
}

/** The triangles whose vertices are all finite. */
export function finiteTriangles(vertices: Float64Array, triangles: Uint32Array): Uint32Array {
  let length = 0;
  const kept = new Uint32Array(triangles.length);
  for (let at = 0; at < triangles.length; at += 3) {
    const corners = triangles.subarray(at, at + 3);
    if (!isFiniteFace(vertices, corners, 3)) continue;
    kept.set(corners, length);
    length += 3;
  }
  return kept.subarray(0, length);
}

/** A mesh may hold only finite numbers, even in vertices that no face uses. */
export function zeroNonFinite(vertices: Float64Array): void {
  for (let at = 0; at < vertices.length; at += 3) if (!isFiniteAt(vertices, at)) vertices.fill(0, at, at + 3);
}

/** The warning for the faces that were left out. If no others remain, it is an error. */
export function nonFiniteWarning(name: string, faceCount: number, isEveryFace: boolean): string {
  const problem = 'a corner that is NaN or infinite';
  if (isEveryFace) throw new MeshrayError(`${name}: every face has ${problem}`);
  return `${name}: left out: ${faceCount} ${faceCount === 1 ? 'face' : 'faces'} with ${problem}`;
}
