import libtess from 'libtess';
import { getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import { findSet } from '../../mesh/union-find.js';
import {
  around,
  type Box,
  boxOf,
  contains,
  distance,
  type Loop,
  leftNormal,
  longerSide,
  overlaps,
  type Point,
  plus,
  signedArea,
  triangleArea,
} from './polygon.js';

/** Which winding numbers are inside. SVG has the first two. With `positive`, a reversed loop subtracts. `twice` intersects. */
export type WindingRule = 'nonzero' | 'evenodd' | 'positive' | 'twice';

const ruleNames = { nonzero: 'NONZERO', evenodd: 'ODD', positive: 'POSITIVE', twice: 'ABS_GEQ_TWO' } as const;

/** Detail below this share of a loop's size is dropped: it comes from rounding, and float32 rays could barely find it. */
const minDetail = 2e-5;

/** The boundary of what `loops` fill, however they overlap: loops that never cross, with the inside on their left. */
export function boundaryOf(loops: readonly Loop[], rule: WindingRule): Loop[] {
  const { GluTesselator, gluEnum, windingRule } = libtess;
  const tessellator = new GluTesselator();
  const boundary: Loop[] = [];
  let crossings = 0;
  tessellator.gluTessNormal(0, 0, 1);
  tessellator.gluTessProperty(gluEnum.GLU_TESS_WINDING_RULE, windingRule[`GLU_TESS_WINDING_${ruleNames[rule]}`]);
  tessellator.gluTessProperty(gluEnum.GLU_TESS_BOUNDARY_ONLY, true);
  tessellator.gluTessCallback(gluEnum.GLU_TESS_BEGIN, () => boundary.push([]));
  tessellator.gluTessCallback(gluEnum.GLU_TESS_VERTEX, (point: Point) => boundary[boundary.length - 1].push(point));
  tessellator.gluTessCallback(gluEnum.GLU_TESS_COMBINE, ([x, y]: number[]): Point => {
    checkLimit('crossings', ++crossings, 'crossings in an outline by here');
    return { x, y };
  });
  tessellator.gluTessBeginPolygon(null);
  for (const loop of loops) {
    tessellator.gluTessBeginContour();
    for (const point of loop) tessellator.gluTessVertex([point.x, point.y, 0], point);
    tessellator.gluTessEndContour();
  }
  tessellator.gluTessEndPolygon();
  return boundary;
}

/** The boundary of several regions together. A sweep takes more than linear time, so each has only those that may meet. */
export function unionOf(regions: readonly Loop[][]): Loop[] {
  const boxes = regions.map(boxOf);
  const parents = Uint32Array.from(regions.keys());
  let open: number[] = [];
  for (const index of [...regions.keys()].sort((a, b) => boxes[a].left - boxes[b].left || 0)) {
    open = open.filter((other) => boxes[other].right >= boxes[index].left);
    for (const other of open) {
      if (overlaps(boxes[index], boxes[other])) parents[findSet(parents, other)] = findSet(parents, index);
    }
    open.push(index);
  }
  const clusters = new Map<number, Loop[][]>();
  for (const [index, region] of regions.entries()) getOrMake(clusters, findSet(parents, index), () => []).push(region);
  return [...clusters.values()].flatMap((cluster) =>
    cluster.length > 1 ? boundaryOf(cluster.flat(), 'positive') : cluster[0],
  );
}

/** Drops the points that all but repeat their neighbour, and those on a straight line or at the tip of a hair. */
export function simplify(loop: Loop): Loop {
  const tolerance = minDetail * longerSide(boxOf([loop]));
  const isNeedless = (index: number) => {
    const [a, b, c] = [around(kept, index - 1), around(kept, index), around(kept, index + 1)];
    const longest = Math.max(distance(a, b), distance(b, c), distance(a, c));
    return distance(a, b) < tolerance || Math.abs(triangleArea(a, b, c)) < 1e-3 * tolerance * longest;
  };
  const kept: Loop = [];
  for (const point of loop) {
    kept.push(point);
    while (kept.length >= 3 && isNeedless(kept.length - 2)) kept.splice(-2, 1);
  }
  while (kept.length >= 3) {
    if (isNeedless(kept.length - 1)) kept.pop();
    else if (isNeedless(0)) kept.shift();
    else break;
  }
  return kept;
}

/** Gives each hole to the smallest outer loop round it. */
export function groupHoles<P extends Point>(loops: readonly P[][]): P[][][] {
  const measured = loops.map((loop) => ({ loops: [loop], area: signedArea(loop), box: boxOf([loop]) }));
  const outers = measured.filter(({ area }) => area > 0);
  const bySize = outers.toSorted((a, b) => a.area - b.area);
  for (const { loops, area, box } of measured) {
    if (area > 0) continue;
    // A hole's corners may touch the outer loop, so the test is of a point just inside the solid.
    const [a, b] = loops[0];
    const probe = plus({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, leftNormal(a, b), 1e-6 * distance(a, b));
    const isRound = (outer: { loops: Loop[]; area: number; box: Box }) =>
      outer.area > -area && overlaps(outer.box, box) && contains(outer.loops[0], probe);
    bySize.find(isRound)?.loops.push(loops[0]);
  }
  return outers.map(({ loops }) => loops);
}
