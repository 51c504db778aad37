import { dotAt } from './vectors.js';

// Half-edge h runs from corner h of the welded triangles to the next corner of the same triangle.

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const triangleOf = (corner: number): number => (corner / 3) | 0;

/** Where more than two triangles meet at an edge, as back-to-back copies do, this many are tried as a partner. */
const maxRivals = 3;

/** A counting sort files each half-edge under its lower point: those of point p are from `starts[p]` in `sorted`. */
export function sortHalfEdges(corners: Uint32Array, pointCount: number): { sorted: Uint32Array; starts: Uint32Array } {
  const starts = new Uint32Array(pointCount + 1);
  for (let edge = 0; edge < corners.length; edge++) starts[lowPoint(corners, edge)]++;
  for (let point = 1; point <= pointCount; point++) starts[point] += starts[point - 1];
  const sorted = new Uint32Array(corners.length);
  for (let edge = corners.length - 1; edge >= 0; edge--) sorted[--starts[lowPoint(corners, edge)]] = edge;
  return { sorted, starts };
}

const lowPoint = (corners: Uint32Array, edge: number): number => Math.min(corners[edge], corners[nextCorner(edge)]);

/** For each half-edge, the other one on its edge, or −1. Among several, it takes the one that bends least. */
export function findTwins(corners: Uint32Array, pointCount: number, normals: Float64Array): Int32Array {
  const { sorted, starts } = sortHalfEdges(corners, pointCount);
  const twins = new Int32Array(corners.length).fill(-1);
  const cosine = (a: number, b: number): number => (b < 0 ? -2 : dotAt(normals, triangleOf(a), normals, triangleOf(b)));
  /** For each higher point, the last place in `sorted` with an edge to it; and for each place, the one before. */
  const latest = new Int32Array(pointCount).fill(-1);
  const earlier = new Int32Array(corners.length);
  for (let place = 0; place < sorted.length; place++) {
    const edge = sorted[place];
    const low = lowPoint(corners, edge);
    const high = corners[edge] + corners[nextCorner(edge)] - low;
    earlier[place] = latest[high];
    latest[high] = place;
    for (
      let rival = earlier[place], tries = 0;
      rival >= starts[low] && tries < maxRivals;
      rival = earlier[rival], tries++
    ) {
      const other = sorted[rival];
      if (twins[edge] < 0 || cosine(edge, other) > cosine(edge, twins[edge])) twins[edge] = other;
      if (twins[other] < 0 || cosine(edge, other) > cosine(other, twins[other])) twins[other] = edge;
    }
  }
  return twins;
}
