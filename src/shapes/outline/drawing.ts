import { getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { Rgb } from '../../maths/color.js';
import { boundaryOf, groupHoles, simplify, unionOf } from './boundary.js';
import { boxOf, type Loop, longerSide, overlaps, perimeter, signedArea } from './polygon.js';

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
    const isWide = (loop: Loop) => Math.abs(signedArea(loop)) > 8 * step * perimeter(loop);
    return groupHoles(unionOf(regions).map(simplify).filter(isWide)).map((loops) => ({ loops, color }));
  });
}
