import { boundaryOf, simplify } from './boundary.js';
import {
  around,
  boxOf,
  cross,
  distance,
  dot,
  type Loop,
  leftNormal,
  longerSide,
  plus,
  triangleArea,
  unit,
} from './polygon.js';
import { triangulateRegion } from './triangulate-region.js';
import { type Face, type RoofPoint, Wavefront } from './wavefront.js';

/** Three points for each triangle that slopes up from an edge. */
export interface Slope {
  face: Face;
  /** Which edge of which loop it is. A slope that squares off a notch has none. */
  edge?: [loop: number, index: number];
  corners: RoofPoint[];
}

/** A roof that rises at 45° from a region's boundary, and is cut off flat. */
export interface Roof {
  /** The boundary that it stands on. */
  loops: Loop[];
  height: number;
  slopes: Slope[];
  /** Three points for each triangle of the flat top. */
  top: RoofPoint[];
}

/** How far points are nudged, as a share of the region's size. Each try that fails goes on to the next. */
const nudges = [1e-7, 2e-7, 1e-6, 2e-6, 1e-5];

/**
 * Where the region is too narrow for a flat top, the slopes meet in a ridge. One that is too near to having no width at
 * all gets a roof of height 0.
 */
export function roofOver(region: readonly Loop[], height: number): Roof {
  const size = longerSide(boxOf(region));
  let loops = region;
  for (const [tries, share] of nudges.entries()) {
    // Parallel stems and symmetry make events coincide. Nudging each point inward by its own amount puts them in an order,
    // and parts loops that touch.
    const nudged = loops.map((loop) => nudgeInward(loop, share * size));
    const roof = buildRoof(nudged, height);
    const isLastResort = height === 0 && tries === nudges.length - 1;
    if (isLastResort || foldedArea(roof) <= 1e-9 * size ** 2) {
      for (const [i, loop] of nudged.entries())
        for (const [j, point] of loop.entries()) Object.assign(point, loops[i][j]);
      joinNearPoints(roof, 30 * share * size);
      return roof;
    }
    // A corner that all but touched an edge has now crossed it, so the region comes apart there.
    loops = boundaryOf(nudged, 'positive')
      .map(simplify)
      .filter((loop) => loop.length > 2);
  }
  return roofOver(region, 0);
}

function nudgeInward(loop: Loop, amount: number): RoofPoint[] {
  return loop.map((point, i) => {
    const [a, b] = [leftNormal(around(loop, i - 1), point), leftNormal(point, around(loop, i + 1))];
    const bisector = dot(a, b) > 0 ? unit(plus(a, b)) : cross(a, b) > 0 ? leftNormal(b, a) : leftNormal(a, b);
    return { ...plus(point, bisector, amount * (1 + hash(i + loop.length))), height: 0 };
  });
}

/** From 0 to 1, with no pattern, and the same on every platform. */
function hash(index: number): number {
  const mixed = Math.imul(index + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

function buildRoof(loops: RoofPoint[][], height: number): Roof {
  if (height === 0) return { loops, height, slopes: [], top: triangulateRegion(loops) };
  const wavefront = new Wavefront(loops);
  const top = triangulateRegion(wavefront.advanceTo(height));
  const slopes = [
    ...wavefront.edgeFaces.flatMap((faces, loop) => faces.map((face, index) => slopeOf(face, [loop, index]))),
    ...wavefront.notchFaces.map((face) => slopeOf(face)),
  ];
  return { loops, height, slopes, top };
}

function slopeOf(face: Face, edge?: Slope['edge']): Slope {
  const loop: RoofPoint[] = [];
  for (let point = face.start; loop.length < face.arcs.size; point = face.arcs.get(point) ?? point) loop.push(point);
  return { face, edge, corners: triangulateRegion([loop]) };
}

/** A missed event leaves triangles that face down, or points that aren't finite. */
function foldedArea({ slopes, top }: Roof): number {
  let folded = 0;
  for (const corners of [top, ...slopes.map((slope) => slope.corners)]) {
    for (let i = 0; i < corners.length; i += 3) {
      const area = triangleArea(corners[i], corners[i + 1], corners[i + 2]);
      folded -= Number.isFinite(area) ? Math.min(0, area) : -Infinity;
    }
  }
  return folded;
}

/** Events that would have coincided leave a knot of points on a ridge. Moving them to one place rids it of slivers. */
function joinNearPoints({ slopes, height }: Roof, tolerance: number): void {
  const knots = new Map<RoofPoint, Set<RoofPoint>>();
  const isOnRidge = (point: RoofPoint) => point.height > 0 && point.height < height;
  for (const { face } of slopes) {
    for (const [a, b] of face.arcs) {
      if (!isOnRidge(a) || !isOnRidge(b) || distance(a, b) > tolerance) continue;
      const [smaller, larger] = [a, b].map((end) => knots.get(end) ?? new Set([end])).sort((p, q) => p.size - q.size);
      knots.set(a, larger).set(b, larger);
      if (smaller !== larger) for (const point of smaller) knots.set(point, larger.add(point));
    }
  }
  for (const [point, [first]] of knots) Object.assign(point, first);
}
