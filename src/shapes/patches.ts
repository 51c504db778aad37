import type { Rgb } from '../maths/color.js';
import { Mesh, type MeshData } from '../mesh/mesh.js';
import { PartList } from '../mesh/part-list.js';

/** One row of a patch: three numbers for each column's position and normal, and two for its texture coordinates. */
export interface Row {
  positions: Float64Array;
  normals: Float64Array;
  coords: Float32Array;
}

/** A grid of quads. Seen from outside, columns run to the right and rows run down. */
export interface Patch {
  part: string;
  columns: number;
  rows: number;
  /** Linear. If one patch of a mesh has a colour, all must. */
  color?: Rgb;
  /** Fills in the `columns + 1` vertices of a row from 0 to `rows`. */
  fillRow(row: number, vertices: Row): void;
}

/**
 * Joins patches into one mesh. Beside a row that is a single point, as at a pole, each quad is one triangle. With
 * `smooth: true` the mesh has the patches' own normals.
 */
export function meshFromPatches(patches: readonly Patch[], options: Pick<MeshData, 'smooth' | 'isRoom'> = {}): Mesh {
  const vertexCount = patches.reduce((sum, { columns, rows }) => sum + (columns + 1) * (rows + 1), 0);
  const quadCount = patches.reduce((sum, { columns, rows }) => sum + columns * rows, 0);
  const vertices = new Float64Array(3 * vertexCount);
  const normals = new Float64Array(3 * vertexCount);
  const textureCoords = new Float32Array(2 * vertexCount);
  const triangles = new Uint32Array(6 * quadCount);
  const colors = patches[0].color && new Float32Array(4 * vertexCount);
  const parts = new PartList();
  let first = 0;
  let triangleCount = 0;

  /** Adds the triangle a, b, c, and those that follow it along the row. */
  function addTriangles(count: number, a: number, b: number, c: number): void {
    for (let step = 0, at = 3 * triangleCount; step < count; step++) {
      triangles[at++] = a + step;
      triangles[at++] = b + step;
      triangles[at++] = c + step;
    }
    triangleCount += count;
  }

  for (const { part, columns, rows, color, fillRow } of patches) {
    const rgba = color && [...color, 1];
    parts.begin(part, triangleCount);
    let isAboveWide = false;
    for (let row = 0; row <= rows; row++, first += columns + 1) {
      const [above, end] = [first - columns - 1, first + columns + 1];
      const positions = vertices.subarray(3 * first, 3 * end);
      fillRow(row, { positions, normals: normals.subarray(3 * first), coords: textureCoords.subarray(2 * first) });
      if (rgba) for (let vertex = first; vertex < end; vertex++) colors?.set(rgba, 4 * vertex);
      const isWide = positions.some((value, i) => value !== positions[i % 3]);
      if (isWide && row > 0) addTriangles(columns, above, first, first + 1);
      if (isAboveWide) addTriangles(columns, above, first + 1, above + 1);
      isAboveWide = isWide;
    }
  }
  return new Mesh({
    ...options,
    vertices,
    triangles: triangles.slice(0, 3 * triangleCount),
    normals: options.smooth === true ? normals : undefined,
    textureCoords,
    colors,
    parts: parts.finish(triangleCount),
  });
}
