import { weld } from '../../mesh/weld.js';
import { boundaryOf } from '../../shapes/outline/boundary.js';
import { distance, type Loop, type Point } from '../../shapes/outline/polygon.js';
import { triangulateRegion } from '../../shapes/outline/triangulate-region.js';

/** `dot(normal, point) − offset` is a point's height over it. The normal is a unit vector. */
export interface Plane {
  normal: readonly number[];
  offset: number;
}

/** A loose end looks for its partner among this many others. */
const MAX_CANDIDATES = 64;

/**
 * Fills the outline that a plane cuts from solids. `segments` are six coordinates each, in any order. Gives nine for each
 * triangle, wound to face along the plane's normal.
 */
export function fillCut(segments: readonly number[], { normal, offset }: Plane): number[] {
  // Dropping the axis that the plane faces most lays it flat, with the other two in the order that keeps its front.
  const sizes = normal.map(Math.abs);
  const w = sizes.indexOf(Math.max(...sizes));
  const [u, v] = (normal[w] > 0 ? [1, 2] : [2, 1]).map((step) => (w + step) % 3);
  const { corners, pointCount } = weld(Float64Array.from(segments), consecutive(segments.length / 3));
  const points = new Array<Point>(pointCount);
  for (const [end, point] of corners.entries()) points[point] = { x: segments[3 * end + u], y: segments[3 * end + v] };

  const ends = [...corners];
  bridgeGaps(ends, points);
  // Solids that overlap in one mesh are filled as one, unless their triangles are wound every which way.
  const rule = surplusesOf(ends, pointCount).every((surplus) => surplus === 0) ? 'nonzero' : 'evenodd';
  return triangulateRegion(boundaryOf(chain(ends, points), rule)).flatMap(({ x, y }) => {
    const corner = [0, 0, 0];
    [corner[u], corner[v], corner[w]] = [x, y, (offset - normal[u] * x - normal[v] * y) / normal[w]];
    return corner;
  });
}

const consecutive = (count: number) => new Uint32Array(count).map((_, index) => index);

// In `ends`, each pair of points is a segment from the first to the second.

/** How many more segments arrive at each point than leave it. */
function surplusesOf(ends: readonly number[], pointCount: number): Int32Array {
  const surpluses = new Int32Array(pointCount);
  for (const [end, point] of ends.entries()) surpluses[point] += end % 2 ? 1 : -1;
  return surpluses;
}

/** Joins each loose end, as a crack or a small hole leaves, to the nearest other. Every chain is then a loop. */
function bridgeGaps(ends: number[], points: readonly Point[]): void {
  const surpluses = surplusesOf(ends, points.length);
  // Sorted aslant, since a part's points tend to line up along its axes.
  const key = (point: number) => points[point].x + 0.618 * points[point].y;
  const loose = [...points.keys()].filter((point) => surpluses[point] % 2).sort((a, b) => key(a) - key(b));
  while (loose.length > 1) {
    const point = loose.pop() as number;
    const gaps = loose.slice(-MAX_CANDIDATES).map((other) => distance(points[point], points[other]));
    const [partner] = loose.splice(gaps.indexOf(Math.min(...gaps)) - gaps.length, 1);
    ends.push(...(surpluses[point] > 0 ? [point, partner] : [partner, point]));
  }
}

/** Walks the segments into loops, each the way that it points where it can. */
function chain(ends: readonly number[], points: readonly Point[]): Loop[] {
  const endsAt = points.map((): number[] => []);
  // The last in each list is taken first, and those are the starts.
  for (const first of [1, 0]) for (let end = first; end < ends.length; end += 2) endsAt[ends[end]].push(end);
  const isWalked = new Uint8Array(ends.length / 2);
  const loops: Loop[] = [];
  for (let start = 0; start < ends.length; start += 2) {
    const loop: Loop = [];
    let end: number | undefined = start;
    while (end !== undefined && !isWalked[end >> 1]) {
      isWalked[end >> 1] = 1;
      loop.push(points[ends[end]]);
      const next: number = ends[end ^ 1];
      if (next === ends[start]) break;
      do end = endsAt[next].pop();
      while (end !== undefined && isWalked[end >> 1]);
    }
    if (loop.length > 2) loops.push(loop);
  }
  return loops;
}
