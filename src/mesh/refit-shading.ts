// Normals and tangents for a deformed mesh. Which corners share one is taken from its rest pose, since finding that out
// costs far more than the vectors do.
import { dotAt, normalizeTangents, normalizeVectors } from './vectors.js';

interface Triangles {
  vertices: Float64Array;
  triangleIndices: Uint32Array;
}

interface Indexed<Vectors> {
  vectors: Vectors;
  /** Three for each triangle. */
  indices: Uint32Array;
}

/** `count` unit normals, each the area-weighted mean of the triangles that `indices` give it to. */
export function refitNormals(mesh: Triangles, indices: Uint32Array, count: number): Indexed<Float64Array> {
  const vectors = new Float64Array(3 * count);
  const edges = new Float64Array(6);
  for (let first = 0; first < indices.length; first += 3) {
    readEdges(mesh, first, edges);
    const x = edges[1] * edges[5] - edges[2] * edges[4];
    const y = edges[2] * edges[3] - edges[0] * edges[5];
    const z = edges[0] * edges[4] - edges[1] * edges[3];
    for (let corner = first; corner < first + 3; corner++) {
      vectors[3 * indices[corner]] += x;
      vectors[3 * indices[corner] + 1] += y;
      vectors[3 * indices[corner] + 2] += z;
    }
  }
  normalizeVectors(vectors);
  return { vectors, indices };
}

/** The rest pose's tangents, each carried along by the triangles that use it. */
export function refitTangents(
  mesh: Triangles,
  rest: Triangles,
  { vectors: atRest, indices }: Indexed<Float32Array>,
): Indexed<Float32Array> {
  const vectors = atRest.map((value, at) => (at % 4 === 3 ? value : 0));
  const [before, after] = [new Float64Array(6), new Float64Array(6)];
  for (let first = 0; first < indices.length; first += 3) {
    readEdges(rest, first, before);
    readEdges(mesh, first, after);
    const abab = dotAt(before, 0, before, 0);
    const abac = dotAt(before, 0, before, 1);
    const acac = dotAt(before, 1, before, 1);
    const determinant = abab * acac - abac * abac;
    if (!(determinant > 1e-12 * abab * acac)) continue;
    for (let corner = first; corner < first + 3; corner++) {
      const at = 4 * indices[corner];
      const onAb = atRest[at] * before[0] + atRest[at + 1] * before[1] + atRest[at + 2] * before[2];
      const onAc = atRest[at] * before[3] + atRest[at + 1] * before[4] + atRest[at + 2] * before[5];
      // In the triangle's plane, the tangent is u ab + v ac in every pose.
      const u = (acac * onAb - abac * onAc) / determinant;
      const v = (abab * onAc - abac * onAb) / determinant;
      for (let axis = 0; axis < 3; axis++) vectors[at + axis] += u * after[axis] + v * after[3 + axis];
    }
  }
  normalizeTangents(vectors);
  return { vectors, indices };
}

/** Writes ab and ac of the triangle whose corners start at `first`. */
function readEdges({ vertices, triangleIndices }: Triangles, first: number, edges: Float64Array): void {
  const a = 3 * triangleIndices[first];
  const b = 3 * triangleIndices[first + 1];
  const c = 3 * triangleIndices[first + 2];
  for (let axis = 0; axis < 3; axis++) {
    edges[axis] = vertices[b + axis] - vertices[a + axis];
    edges[3 + axis] = vertices[c + axis] - vertices[a + axis];
  }
}
