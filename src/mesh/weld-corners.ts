import type { Part } from './mesh-data.js';
import { weld } from './weld.js';

/** A value for each corner of each triangle. */
export interface Attribute<Values = Float64Array> {
  values: Values;
  indices: Uint32Array;
}

export interface Corners {
  positions: Attribute;
  normals: Attribute;
  coords: Attribute<Float32Array>;
}

/** A cone's tip may have thousands of different corners. Equal ones are close in order, so only the latest are tried. */
const MAX_TRIES = 64;
/** In a mesh of more triangles, neighbours differ too little for a few unwelded vertices to show. */
const DENSE = 200_000;

/**
 * Gives the same number to those corners of `parts` whose position, normal and texture coordinates are all equal.
 * Writes the numbers to `numbers`, and returns how many there are.
 */
export function weldCorners(corners: Corners, parts: readonly Part[], numbers: Uint32Array): number {
  const { values, indices } = corners.positions;
  const isIndexed = corners.normals.indices === indices && corners.coords.indices === indices;
  // Fewer vertices than triangles means that the file has welded them already.
  if (isIndexed && indices.length > Math.max(3 * DENSE, values.length)) {
    for (const { start, count } of parts) numbers.set(indices.subarray(3 * start, 3 * (start + count)), 3 * start);
    return values.length / 3;
  }
  const welder = new Welder(corners, numbers);
  for (const { start, count } of parts) welder.add(3 * start, 3 * (start + count));
  return welder.count;
}

class Welder {
  count = 0;
  private readonly pointOf: Uint32Array;
  /** Each point has a linked list of the different corners at it. A link is a corner plus one. */
  private readonly heads: Int32Array;
  /** By a corner's number. */
  private readonly links: Int32Array;

  constructor(
    private readonly corners: Corners,
    private readonly numbers: Uint32Array,
  ) {
    const welded = weld(corners.positions.values, corners.positions.indices);
    this.pointOf = welded.corners;
    this.heads = new Int32Array(welded.pointCount);
    this.links = new Int32Array(numbers.length);
  }

  add(start: number, end: number): void {
    const { pointOf, heads, links, numbers } = this;
    const { normals, coords } = this.corners;
    const [normalOf, coordsOf] = [normals.indices, coords.indices];
    for (let corner = start; corner < end; corner++) {
      let other = heads[pointOf[corner]] - 1;
      for (let tries = 1; other >= 0; tries++) {
        if (normalOf[other] === normalOf[corner] && coordsOf[other] === coordsOf[corner]) break;
        if (isEqual(coords, 2, corner, other) && isEqual(normals, 3, corner, other)) break;
        other = tries < MAX_TRIES ? links[numbers[other]] - 1 : -1;
      }
      if (other >= 0) numbers[corner] = numbers[other];
      else {
        links[this.count] = heads[pointOf[corner]];
        heads[pointOf[corner]] = corner + 1;
        numbers[corner] = this.count++;
      }
    }
  }
}

/** In float32, which absorbs the rounding between the normals of one plane. */
function isEqual(
  { values, indices }: Attribute<Float32Array | Float64Array>,
  size: number,
  a: number,
  b: number,
): boolean {
  for (let i = 0; i < size; i++) {
    if (Math.fround(values[size * indices[a] + i]) !== Math.fround(values[size * indices[b] + i])) return false;
  }
  return true;
}
