import { getOrMake } from '../cached.js';
import type { Mesh, Part } from './mesh.js';
import { mikkTSpace } from './mikktspace.js';
import type { Attribute } from './weld-corners.js';

export interface Tangents {
  /** x, y, z and the bitangent's sign. */
  vectors: Float32Array;
  /** Three indices into `vectors` for each triangle. Those of a part that needs none are only in range. */
  indices: Uint32Array;
}

/** The set of texture coordinates that a part's tangents follow, or nothing if it needs none. */
export type TangentSet = 0 | 1 | undefined;

/** Tangents for the parts that need them: the mesh's own where it has them, and MikkTSpace's elsewhere. */
export function tangentsOf(mesh: Mesh, sets: readonly TangentSet[]): Tangents | undefined {
  const { vertexTangents: stored, triangleIndices, textureCoords, secondTextureCoords } = mesh;
  const lacking = new Map<Float32Array, Part[]>();
  for (const [index, part] of mesh.parts.entries()) {
    const coords = (sets[index] === 1 && secondTextureCoords) || textureCoords;
    if (sets[index] !== undefined && coords && !isStored(mesh, part)) getOrMake(lacking, coords, () => []).push(part);
  }

  let vectors: Float32Array | undefined = stored?.slice();
  if (lacking.size === 0) return vectors && { vectors, indices: triangleIndices };
  const indices = stored ? triangleIndices.slice() : new Uint32Array(triangleIndices.length);
  for (const [coords, parts] of lacking) {
    const corners = {
      positions: { values: mesh.vertices, indices: triangleIndices },
      normals: shadingNormalsOf(mesh),
      coords: { values: coords, indices: mesh.textureIndices },
    };
    const made = mikkTSpace(corners, parts, indices);
    vectors = vectors ? append(vectors, made, parts, indices) : made;
  }
  return vectors && { vectors, indices };
}

/** Exporters leave zeros where the texture has no area, so one tangent with a direction shows that a part has its own. */
function isStored({ vertexTangents, triangleIndices }: Mesh, { start, count }: Part): boolean {
  const corners = triangleIndices.subarray(3 * start, 3 * (start + count));
  return vertexTangents !== undefined && corners.some((vertex) => vertexTangents[4 * vertex + 3] !== 0);
}

function shadingNormalsOf(mesh: Mesh): Attribute {
  if (mesh.isSmooth) return { values: mesh.vertexNormals, indices: mesh.normalIndices };
  return { values: mesh.triangleNormals, indices: mesh.triangleIndices.map((_, corner) => corner / 3) };
}

/** Puts the tangents that were made for `parts` after the others, and moves their indices to match. */
function append(others: Float32Array, made: Float32Array, parts: Part[], indices: Uint32Array): Float32Array {
  const all = new Float32Array(others.length + made.length);
  all.set(others);
  all.set(made, others.length);
  for (const { start, count } of parts) {
    for (let corner = 3 * start; corner < 3 * (start + count); corner++) indices[corner] += others.length / 4;
  }
  return all;
}
