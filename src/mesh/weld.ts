/** Coordinates are compared to this share of the largest, which absorbs rounding such as that in sin(2π). */
const tolerance = 2 ** -40;

export interface Welded {
  vertices: Float64Array;
  triangles: Uint32Array;
  /** Three point numbers for each triangle: the very array that was given, if no two vertices coincide. */
  corners: Uint32Array;
  pointCount: number;
}

/** Numbers the distinct places among `vertices` in order of first appearance, and restates `triangles` in them. */
export function weld(vertices: Float64Array, triangles: Uint32Array): Welded {
  const vertexCount = vertices.length / 3;
  const scale = 1 / (largestMagnitude(vertices) * tolerance || 1);
  const hashes = hashPlaces(vertices, scale);

  // An open-addressed table of vertex numbers plus one, at most two thirds full.
  const table = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * vertexCount + 1)));
  const mask = table.length - 1;
  const pointOf = new Uint32Array(vertexCount);
  let pointCount = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let slot = hashes[vertex] & mask; ; slot = (slot + 1) & mask) {
      const other = table[slot] - 1;
      if (other < 0) {
        table[slot] = vertex + 1;
        pointOf[vertex] = pointCount++;
        break;
      }
      if (hashes[other] === hashes[vertex] && coincide(vertices, other, vertex, scale)) {
        pointOf[vertex] = pointOf[other];
        break;
      }
    }
  }
  return {
    vertices,
    triangles,
    corners: pointCount === vertexCount ? triangles : renumber(triangles, pointOf),
    pointCount,
  };
}

function largestMagnitude(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) > largest) largest = Math.abs(values[i]);
  return largest;
}

const cellOf = (coordinate: number, scale: number) => Math.floor(coordinate * scale + 0.5);

function hashPlaces(vertices: Float64Array, scale: number): Int32Array {
  const hashes = new Int32Array(vertices.length / 3);
  for (let vertex = 0; vertex < hashes.length; vertex++) {
    let hash = 0;
    for (let i = 3 * vertex; i < 3 * vertex + 3; i++) {
      // A cell's number has 41 bits, and round coordinates leave the low ones empty.
      const cell = cellOf(vertices[i], scale);
      hash = Math.imul(hash ^ cell, 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15) ^ (cell * 2 ** -20), 0x85ebca6b);
      hash ^= hash >>> 16;
    }
    hashes[vertex] = hash;
  }
  return hashes;
}

function coincide(vertices: Float64Array, a: number, b: number, scale: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (cellOf(vertices[3 * a + axis], scale) !== cellOf(vertices[3 * b + axis], scale)) return false;
  }
  return true;
}

function renumber(triangles: Uint32Array, pointOf: Uint32Array): Uint32Array {
  const corners = new Uint32Array(triangles.length);
  for (let i = 0; i < triangles.length; i++) corners[i] = pointOf[triangles[i]];
  return corners;
}
