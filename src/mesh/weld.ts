/** Coordinates are compared to this share of the largest, which absorbs rounding such as that in sin(2π). */
const tolerance = 2 ** -40;

export interface Welded {
  /** Three point numbers for each triangle: the very array that was given, if no two vertices coincide. */
  corners: Uint32Array;
  pointCount: number;
}

/** Numbers the distinct places among `vertices` in order of first appearance, and restates `triangles` in them. */
export function weld(vertices: Float64Array, triangles: Uint32Array): Welded {
  const vertexCount = vertices.length / 3;
  const scale = 1 / (largestMagnitude(vertices) * tolerance || 1);
  const cell = (i: number) => Math.floor(vertices[i] * scale + 0.5);

  // An open-addressed table of vertex numbers plus one, at most two thirds full.
  const bits = Math.ceil(Math.log2(1.5 * vertexCount + 2));
  const table = new Uint32Array(2 ** bits);
  const pointOf = new Uint32Array(vertexCount);
  let pointCount = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const x = cell(3 * vertex);
    const y = cell(3 * vertex + 1);
    const z = cell(3 * vertex + 2);
    for (let slot = mix(mix(mix(0, x), y), z) >>> (32 - bits); ; slot = (slot + 1) & (table.length - 1)) {
      const other = table[slot] - 1;
      if (other < 0) {
        table[slot] = vertex + 1;
        pointOf[vertex] = pointCount++;
        break;
      }
      if (cell(3 * other) === x && cell(3 * other + 1) === y && cell(3 * other + 2) === z) {
        pointOf[vertex] = pointOf[other];
        break;
      }
    }
  }
  return { corners: pointCount === vertexCount ? triangles : renumber(triangles, pointOf), pointCount };
}

function largestMagnitude(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) > largest) largest = Math.abs(values[i]);
  return largest;
}

/** Stirs both halves of a 41-bit whole number into a hash whose top bits depend on them all. */
function mix(hash: number, value: number): number {
  const low = Math.imul(hash ^ value, 0x9e3779b1);
  return Math.imul(low ^ (low >>> 15) ^ (value / 2 ** 20), 0x85ebca6b);
}

function renumber(triangles: Uint32Array, pointOf: Uint32Array): Uint32Array {
  const corners = new Uint32Array(triangles.length);
  for (let i = 0; i < triangles.length; i++) corners[i] = pointOf[triangles[i]];
  return corners;
}
