import type { Mesh } from './meshray.js';

/** Each three values as one string, to six significant digits as scanners and exporters write them. */
export function points(values: ArrayLike<number>, separator = ' '): string[] {
  const rounded = (at: number): number => Number(values[at].toPrecision(6));
  return Array.from({ length: values.length / 3 }, (_, index) =>
    [rounded(3 * index), rounded(3 * index + 1), rounded(3 * index + 2)].join(separator),
  );
}

/** Each triangle's indices as one string, counted from `first`. */
export function faces({ triangleIndices: corners, triangleCount }: Mesh, separator = ' ', first = 0): string[] {
  return Array.from({ length: triangleCount }, (_, index) =>
    [corners[3 * index] + first, corners[3 * index + 1] + first, corners[3 * index + 2] + first].join(separator),
  );
}

/** One normal for each vertex of a smooth mesh. A vertex that has none gets +y. */
export function normalsByVertex({ vertices, triangleIndices, normalIndices, vertexNormals }: Mesh): Float64Array {
  const normals = vertices.map((_, at) => Number(at % 3 === 1));
  triangleIndices.forEach((vertex, corner) => {
    const normal = vertexNormals.subarray(3 * normalIndices[corner], 3 * normalIndices[corner] + 3);
    if (normal.some(Boolean)) normals.set(normal, 3 * vertex);
  });
  return normals;
}
