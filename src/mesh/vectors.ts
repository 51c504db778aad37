// Whole-array operations on vectors stored flat, three numbers each. A tangent has a fourth: its bitangent's sign.

/** Multiplies each vector, in place, by a column-major 3×3 matrix and adds `offset`. */
export function transformVectors(
  vectors: Float64Array,
  matrix: ArrayLike<number>,
  offset: ArrayLike<number> = [0, 0, 0],
) {
  for (let i = 0; i < vectors.length; i += 3) {
    const x = vectors[i];
    const y = vectors[i + 1];
    const z = vectors[i + 2];
    vectors[i] = matrix[0] * x + matrix[3] * y + matrix[6] * z + offset[0];
    vectors[i + 1] = matrix[1] * x + matrix[4] * y + matrix[7] * z + offset[1];
    vectors[i + 2] = matrix[2] * x + matrix[5] * y + matrix[8] * z + offset[2];
  }
}

/** Gives each vector length 1, in place. A zero vector stays zero. Returns whether every one had a direction. */
export function normalizeVectors(vectors: Float64Array): boolean {
  let complete = true;
  for (let i = 0; i < vectors.length; i += 3) {
    const x = vectors[i];
    const y = vectors[i + 1];
    const z = vectors[i + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length === 0) complete = false;
    if (length === 0 || length === 1) continue;
    vectors[i] = x / length;
    vectors[i + 1] = y / length;
    vectors[i + 2] = z / length;
  }
  return complete;
}

/** Gives each tangent length 1 and a sign of ±1, in place. One with no direction becomes four zeros. */
export function normalizeTangents(tangents: Float32Array): void {
  for (let i = 0; i < tangents.length; i += 4) {
    const length = Math.sqrt(tangents[i] ** 2 + tangents[i + 1] ** 2 + tangents[i + 2] ** 2);
    if (length > 0 && length < Infinity) {
      for (let axis = 0; axis < 3; axis++) tangents[i + axis] /= length;
      tangents[i + 3] = tangents[i + 3] < 0 ? -1 : 1;
    } else tangents.fill(0, i, i + 4);
  }
}

/** Multiplies each tangent, in place, by a column-major 3×3 matrix. One that mirrors turns the signs over. */
export function transformTangents(tangents: Float32Array, matrix: ArrayLike<number>, mirrors: boolean): void {
  for (let i = 0; i < tangents.length; i += 4) {
    const x = tangents[i];
    const y = tangents[i + 1];
    const z = tangents[i + 2];
    for (let row = 0; row < 3; row++) tangents[i + row] = matrix[row] * x + matrix[3 + row] * y + matrix[6 + row] * z;
    if (mirrors) tangents[i + 3] *= -1;
  }
  normalizeTangents(tangents);
}

/** For each triangle, the vector from its first corner to corner 1 (ab) or corner 2 (ac). */
export function edgeVectors(vertices: Float64Array, triangles: Uint32Array, corner: 1 | 2): Float64Array {
  const edges = new Float64Array(triangles.length);
  for (let i = 0; i < triangles.length; i += 3) {
    const from = 3 * triangles[i];
    const to = 3 * triangles[i + corner];
    for (let axis = 0; axis < 3; axis++) edges[i + axis] = vertices[to + axis] - vertices[from + axis];
  }
  return edges;
}

/** The same triangles wound the other way, in a new array. */
export function reverseWinding(indices: Uint32Array): Uint32Array {
  const reversed = indices.slice();
  for (let i = 0; i < indices.length; i += 3) {
    reversed[i + 1] = indices[i + 2];
    reversed[i + 2] = indices[i + 1];
  }
  return reversed;
}

/** Vector i of `a` · vector j of `b`. */
export function dotAt(a: Float64Array, i: number, b: Float64Array, j: number): number {
  return a[3 * i] * b[3 * j] + a[3 * i + 1] * b[3 * j + 1] + a[3 * i + 2] * b[3 * j + 2];
}
