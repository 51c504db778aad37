import earcut from 'earcut';
import { getOrMake } from '../../cached.js';
import { groupHoles } from './boundary.js';
import { around, type Point, triangleArea } from './polygon.js';

/**
 * Cuts the region inside a boundary into triangles, three points each. They use only its points, and their rim is exactly
 * its edges, so they join whatever else is built on it. Where it crosses itself, some of them are clockwise.
 */
export function triangulateRegion<P extends Point>(loops: readonly P[][]): P[] {
  if (loops.length === 1 && loops[0].length <= 4) {
    const [a, b, c, d] = loops[0];
    if (!d) return c ? [a, b, c] : [];
    return triangleArea(a, b, c) > 0 && triangleArea(a, c, d) > 0 ? [a, b, c, a, c, d] : [b, c, d, b, d, a];
  }
  const corners = groupHoles(loops).flatMap((piece) => {
    const points = piece.flat();
    let start = 0;
    const holeStarts = piece.slice(0, -1).map(({ length }) => (start += length));
    return earcut(
      points.flatMap(({ x, y }) => [x, y]),
      holeStarts,
    ).map((index) => points[index]);
  });
  return corners.concat(sealCracks(loops, corners));
}

/** earcut drops points on a straight line, and gives up on a tangle. These triangles fill what it leaves open. */
function sealCracks<P extends Point>(loops: readonly P[][], corners: readonly P[]): P[] {
  /** The edges that still lack a triangle on their left. Opposite ones cancel. */
  const open = new Map<P, P[]>();
  function addEdge(from: P, to: P): void {
    const opposite = open.get(to)?.indexOf(from) ?? -1;
    if (opposite >= 0) open.get(to)?.splice(opposite, 1);
    else if (from !== to) getOrMake(open, from, () => []).push(to);
  }
  for (const loop of loops) for (let i = 0; i < loop.length; i++) addEdge(loop[i], around(loop, i + 1));
  for (let i = 0; i < corners.length; i++) addEdge(corners[i % 3 === 2 ? i - 2 : i + 1], corners[i]);

  // As many open edges enter each point as leave it, so they form cycles.
  const fans: P[] = [];
  for (const [first, ends] of open) {
    for (let point = ends.pop(); point; point = ends.pop()) {
      for (let next = open.get(point)?.pop(); next && next !== first; next = open.get(point)?.pop()) {
        fans.push(first, point, next);
        point = next;
      }
    }
  }
  return fans;
}
