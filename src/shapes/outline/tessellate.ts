import libtess from 'libtess';
import { getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import { around, type Loop, type Point, triangleArea } from './polygon.js';

/** Which winding numbers are inside. SVG has the first two. With `positive`, a reversed loop subtracts. `twice` intersects. */
export type WindingRule = 'nonzero' | 'evenodd' | 'positive' | 'twice';

const ruleNames = { nonzero: 'NONZERO', evenodd: 'ODD', positive: 'POSITIVE', twice: 'ABS_GEQ_TWO' } as const;

/** Makes the point where edges cross, from its place, the ends of those edges and each end's weight. */
type Combine<P> = (place: number[], ends: P[], weights: number[]) => P;

function sweep<P extends Point>(loops: readonly P[][], rule: WindingRule, boundaryOnly: boolean, combine: Combine<P>) {
  const { GluTesselator, gluEnum, windingRule } = libtess;
  const tessellator = new GluTesselator();
  const output: P[][] = [];
  tessellator.gluTessNormal(0, 0, 1);
  tessellator.gluTessProperty(gluEnum.GLU_TESS_WINDING_RULE, windingRule[`GLU_TESS_WINDING_${ruleNames[rule]}`]);
  tessellator.gluTessProperty(gluEnum.GLU_TESS_BOUNDARY_ONLY, boundaryOnly);
  tessellator.gluTessCallback(gluEnum.GLU_TESS_BEGIN, () => output.push([]));
  tessellator.gluTessCallback(gluEnum.GLU_TESS_VERTEX, (point: P) => output[output.length - 1].push(point));
  tessellator.gluTessCallback(gluEnum.GLU_TESS_COMBINE, combine);
  tessellator.gluTessBeginPolygon(null);
  for (const loop of loops) {
    tessellator.gluTessBeginContour();
    for (const point of loop) tessellator.gluTessVertex([point.x, point.y, 0], point);
    tessellator.gluTessEndContour();
  }
  tessellator.gluTessEndPolygon();
  return output;
}

/** The boundary of what `loops` fill, however they overlap: loops that never cross, with the inside on their left. */
export function boundaryOf(loops: readonly Loop[], rule: WindingRule): Loop[] {
  let crossings = 0;
  return sweep(loops, rule, true, ([x, y]) => {
    checkLimit('outlinePoints', ++crossings, 'crossings in an outline by here');
    return { x, y };
  });
}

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
  const nearestEnd: Combine<P> = (_, ends, weights) => ends[weights.indexOf(Math.max(...weights))] ?? ends[0];
  const corners = sweep(loops, 'positive', false, nearestEnd).flat();
  return corners.concat(sealCracks(loops, corners));
}

/** Where a boundary touches itself, the triangles' rim strays from it. This gives the triangles between the two. */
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
