import * as z from 'zod/mini';
import { count } from '../check/numbers.js';
import type { Rgb } from '../maths/color.js';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches } from './patches.js';
import { countOption, defineShape, option, smoothOption } from './shape.js';
import { cap, onArc, type Ring, sweep } from './sweep.js';

const arcRadius = 2;

/** The radius runs in straight lines, against x, through these knots. Each names the part that follows it. */
const knots = [
  { x: 2, radius: 0.15, part: 'stem' },
  { x: 1.6, radius: 0.15, part: 'peel' },
  { x: 1.5, radius: 0.42, part: 'peel' },
  { x: -1.4, radius: 0.5, part: 'tip' },
  { x: -Math.sqrt(3), radius: 0.1, part: 'tip' },
].map((knot) => ({ ...knot, angle: Math.acos(knot.x / arcRadius) }));

/** Linear. They are vertex colours, so any material replaces them. */
const colors: Record<string, Rgb> = { stem: [0.17, 0.33, 0.03], peel: [0.95, 0.66, 0.03], tip: [0.14, 0.055, 0.015] };

const wholeAngle = knots[knots.length - 1].angle;

const stretches = knots.slice(1).map((to, index) => {
  const from = knots[index];
  return { from, to, slope: (to.radius - from.radius) / (to.x - from.x) };
});

export const bananaShape = defineShape({
  name: 'banana',
  options: z.strictObject({
    ridges: option(z._default(count(0, 24), 0), 'Ridges along the peel: a real banana has 5, and 0 is round.'),
    segments: countOption(4, 96, 'About this many steps along the curve.'),
    sides: countOption(3, 60, 'Steps round it.'),
    smooth: smoothOption,
  }),
  countTriangles: ({ segments, sides }) => 2 * sides * shareSteps(segments).reduce((sum, steps) => sum + steps, 1),
  build({ ridges, segments, sides, smooth }) {
    const section = { sides, profile: ridges > 0 ? ridged(ridges) : undefined };
    const runs = shareSteps(segments).map((steps, stretch) =>
      Array.from({ length: steps + 1 }, (_, step) => ringAt(stretch, step / steps)),
    );
    const patches = [
      cap('stem', 'first', ringAt(0, 0), section),
      ...runs.map((rings, stretch) => sweep(knots[stretch].part, rings, section)),
      cap('tip', 'last', ringAt(stretches.length - 1, 1), section),
    ];
    return meshFromPatches(
      patches.map((patch) => ({ ...patch, color: colors[patch.part] })),
      { smooth },
    );
  },
});

/** The steps in each stretch, so that a ring falls exactly on each knot. */
function shareSteps(segments: number): number[] {
  return stretches.map(({ from, to }) => Math.ceil((segments * (to.angle - from.angle)) / wholeAngle));
}

function ringAt(stretch: number, share: number): Ring {
  const { from, to, slope } = stretches[stretch];
  const angle = (1 - share) * from.angle + share * to.angle;
  const place = onArc(arcRadius, angle);
  const knot = share === 0 ? from : share === 1 ? to : undefined;
  const radius = knot?.radius ?? from.radius + slope * (place.center[0] - from.x);

  // At a knot the normal lies halfway between those on either side, which rounds the joint.
  const neighbour = (knot && stretches[stretch + (knot === to ? 1 : -1)]) ?? stretches[stretch];
  const [own, other] = [slope, neighbour.slope].map((rise) => Math.atan(rise * place.forward[0]));
  return { ...place, radius, taper: Math.tan((own + other) / 2), along: angle / wholeAngle };
}

/** A cross-section between a circle and a polygon, with blunt corners. */
function ridged(ridges: number): (angle: number) => number {
  const depth = Math.min(0.6 * (1 - Math.cos(Math.PI / Math.max(ridges, 3))), 0.2);
  const bluntness = 0.2;
  return (angle) => 1 - depth * (Math.hypot(Math.sin((ridges * angle) / 2), bluntness) - bluntness);
}

export type BananaOptions = z.input<typeof bananaShape.options>;

/**
 * A banana that curves 150° round the y axis at radius 2, from +x through −z, with the parts `stem`, `peel` and `tip`.
 * With no material they are green, yellow and brown.
 *
 * @example
 * scene.add(banana({ ridges: 5 }), { parts: { peel: 'gold', stem: 'olive', tip: 'saddlebrown' } });
 */
export const banana: (options?: BananaOptions) => Mesh = bananaShape.build;
