import { cached } from '../cached.js';
import { checkLimit } from '../limits.js';
import { analyseMatrix } from '../mesh/matrices.js';
import { normalsOf } from '../mesh/merge.js';
import { reverseWinding, transformVectors } from '../mesh/vectors.js';
import type { Instance } from '../scene/snapshot.js';

/** All that a scene places, as one list of triangles. The normals are for shading, and of any length. */
export interface Surface {
  vertices: Float64Array;
  triangles: Uint32Array;
  normals: Float64Array;
  normalIndices: Uint32Array;
}

/** Each copy of a mesh may have changed in its own way, so each gets its own triangles, in the order of `instances`. */
export function flatten(instances: readonly Instance[]): Surface {
  const total = (count: (instance: Instance) => number) => instances.reduce((sum, each) => sum + count(each), 0);
  const triangleCount = total(({ mesh }) => mesh.triangleCount);
  const vertexCount = total(({ mesh }) => mesh.vertexCount);
  checkLimit('triangles', triangleCount, 'placed triangles to compare');
  checkLimit('vertices', vertexCount, 'placed vertices to compare');
  const shadingOf = cached(normalsOf);
  const surface = {
    vertices: new Float64Array(3 * vertexCount),
    triangles: new Uint32Array(3 * triangleCount),
    normals: new Float64Array(total(({ mesh }) => shadingOf(mesh)[0].length)),
    normalIndices: new Uint32Array(3 * triangleCount),
  };

  let [corner, vertex, normal] = [0, 0, 0];
  for (const { mesh, matrix } of instances) {
    const { linear, offset, forNormals, mirrors } = analyseMatrix(matrix);
    const [normals, normalIndices] = shadingOf(mesh);
    transformVectors(copyInto(surface.vertices, vertex, mesh.vertices), linear, offset);
    transformVectors(copyInto(surface.normals, normal, normals), forNormals);
    const wound = (indices: Uint32Array) => (mirrors ? reverseWinding(indices) : indices);
    copyIndices(surface.triangles, corner, wound(mesh.triangleIndices), vertex / 3);
    copyIndices(surface.normalIndices, corner, wound(normalIndices), normal / 3);
    corner += normalIndices.length;
    vertex += mesh.vertices.length;
    normal += normals.length;
  }
  return surface;
}

function copyInto(target: Float64Array, start: number, values: ArrayLike<number>): Float64Array {
  target.set(values, start);
  return target.subarray(start, start + values.length);
}

function copyIndices(target: Uint32Array, start: number, indices: Uint32Array, offset: number): void {
  for (let i = 0; i < indices.length; i++) target[start + i] = indices[i] + offset;
}

/** Turns a surface about the origin by a 3×3 matrix, and scales it. */
export function moveSurface({ vertices, normals }: Surface, turn: number[], scale: number): void {
  transformVectors(
    vertices,
    turn.map((value) => value * scale),
  );
  transformVectors(normals, turn);
}
