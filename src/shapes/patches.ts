import { Mesh, type MeshData, type Part } from '../mesh/mesh.js';

export interface Vertex {
  position: Float64Array;
  normal: Float64Array;
  u: number;
  v: number;
}

/** A grid of quads. Seen from outside, columns run to the right and rows run down. */
export interface Patch {
  part: string;
  columns: number;
  rows: number;
  /** Fills in the vertex at a column from 0 to `columns` and a row from 0 to `rows`. */
  place(vertex: Vertex, column: number, row: number): void;
}

/**
 * Joins patches into one mesh, leaving out triangles that collapse, as at a pole. With `smooth: true` it has the
 * patches' own normals.
 */
export function meshFromPatches(patches: readonly Patch[], options: Pick<MeshData, 'smooth' | 'isRoom'> = {}): Mesh {
  const vertexCount = patches.reduce((sum, { columns, rows }) => sum + (columns + 1) * (rows + 1), 0);
  const quadCount = patches.reduce((sum, { columns, rows }) => sum + columns * rows, 0);
  const vertices = new Float64Array(3 * vertexCount);
  const normals = options.smooth === true ? new Float64Array(3 * vertexCount) : undefined;
  const textureCoords = new Float32Array(2 * vertexCount);
  const triangles = new Uint32Array(6 * quadCount);
  const parts: Part[] = [];
  const vertex = { position: new Float64Array(3), normal: new Float64Array(3), u: 0, v: 0 };
  let next = 0;
  let triangleCount = 0;

  const coincide = (a: number, b: number) =>
    vertices[3 * a] === vertices[3 * b] &&
    vertices[3 * a + 1] === vertices[3 * b + 1] &&
    vertices[3 * a + 2] === vertices[3 * b + 2];
  const addTriangle = (a: number, b: number, c: number) => {
    if (coincide(a, b) || coincide(b, c) || coincide(c, a)) return;
    triangles[3 * triangleCount] = a;
    triangles[3 * triangleCount + 1] = b;
    triangles[3 * triangleCount++ + 2] = c;
  };

  for (const { part, columns, rows, place } of patches) {
    const start = triangleCount;
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++, next++) {
        place(vertex, column, row);
        for (let axis = 0; axis < 3; axis++) {
          vertices[3 * next + axis] = vertex.position[axis];
          if (normals) normals[3 * next + axis] = vertex.normal[axis];
        }
        textureCoords[2 * next] = vertex.u;
        textureCoords[2 * next + 1] = vertex.v;
        if (row === 0 || column === 0) continue;
        const above = next - columns - 1;
        addTriangle(above - 1, next - 1, next);
        addTriangle(above - 1, next, above);
      }
    }
    const last = parts.at(-1);
    if (last?.name === part) last.count += triangleCount - start;
    else if (triangleCount > start) parts.push({ name: part, start, count: triangleCount - start });
  }
  return new Mesh({
    ...options,
    vertices,
    normals,
    textureCoords,
    parts,
    triangles: triangles.slice(0, 3 * triangleCount),
  });
}
