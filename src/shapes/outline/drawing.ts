import { getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { Rgb } from '../../maths/color.js';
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
  perimeter,
  plus,
  signedArea,
  triangleArea,
} from './polygon.js';
import { boundaryOf } from './tessellate.js';

/** One filled path, with y up. Its loops may overlap. */
export interface Fill {
  loops: Loop[];
  rule: 'nonzero' | 'evenodd';
  color?: Rgb;
}

/** The shapes of an SVG file, from `decodeSvg`. */
export class Drawing {
  constructor(
    /** In the order that they are painted. */
    readonly fills: readonly Fill[],
    /** What had to be left out. */
    readonly warnings: readonly string[] = [],
  ) {}
}

/** A connected region of one colour: its outer loop, and then its holes. */
export interface Piece {
  loops: Loop[];
  color?: Rgb;
}

/** Detail below this share of a loop's size is dropped: it comes from rounding, and float32 rays could barely find it. */
const minDetail = 2e-5;

/** What shows once the fills have been painted over one another, as pieces that don't overlap. */
export function visiblePieces(fills: readonly Fill[]): Piece[] {
  // On a grid, points that were meant to coincide mostly do.
  const step = 2 ** (Math.ceil(Math.log2(longerSide(boxOf(fills.flatMap(({ loops }) => loops))))) - 26);
  if (!(step > 0)) return [];
  const snap = (value: number) => Math.round(value / step) * step;
  const layers = fills.map(({ loops, rule, color }) => {
    const snapped = loops.map((loop) => loop.map(({ x, y }) => ({ x: snap(x), y: snap(y) })));
    return { loops: boundaryOf(snapped, rule), box: boxOf(snapped), color, key: String(color) };
  });

  const byColor = new Map<string, { color?: Rgb; regions: Loop[][] }>();
  const isOneColor = layers.every(({ key }) => key === layers[0].key);
  let coveringPoints = 0;
  for (const [index, { loops, box, color, key }] of layers.entries()) {
    const above = isOneColor ? [] : layers.filter((top, at) => at > index && top.key !== key && overlaps(box, top.box));
    const cuts = above.flatMap((top) => top.loops.map((loop) => loop.toReversed()));
    for (const cut of cuts) coveringPoints += cut.length;
    checkLimit('coveringPoints', coveringPoints, 'points in shapes that cover others by here');
    const visible = cuts.length > 0 ? boundaryOf([...loops, ...cuts], 'positive') : loops;
    getOrMake(byColor, key, () => ({ color, regions: [] })).regions.push(visible);
  }
  return [...byColor.values()].flatMap(({ color, regions }) => {
    const boundary = regions.length > 1 ? boundaryOf(regions.flat(), 'positive') : regions[0];
    const isWide = (loop: Loop) => Math.abs(signedArea(loop)) > 8 * step * perimeter(loop);
    return groupHoles(boundary.map(simplify).filter(isWide)).map((loops) => ({ loops, color }));
  });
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
function groupHoles(loops: Loop[]): Loop[][] {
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
