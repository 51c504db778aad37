import * as z from 'zod/mini';
import { nonNegative, number, positive } from '../check/numbers.js';
import { MeshrayError } from '../error.js';
import { axes, cross, dot, length, minus, plus, times, unit, type Vector } from '../maths/vector.js';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches } from './patches.js';
import { countOption, defineShape, option, pointsOption, smoothOption } from './shape.js';
import { cap, type Ring, sweep } from './sweep.js';

/** x, y, z and the radius, which follow one spline. */
type Knot = readonly number[];

export const tubeShape = defineShape({
  name: 'tube',
  options: z.strictObject({
    points: pointsOption(z.tuple([number, number, number]), '[x, y, z] for each point that it passes through.'),
    radius: option(
      z._default(z.union([positive, z.readonly(z.array(nonNegative))], { error: 'expected a number or a list.' }), 0.1),
      'One radius, or one for each point.',
    ),
    closed: option(z._default(z.boolean(), false), 'true joins the last point to the first.'),
    segments: countOption(1, 16, 'Steps from each point to the next.'),
    sides: countOption(3, 32, 'Steps round it.'),
    caps: option(z._default(z.boolean(), true), 'false leaves both ends open.'),
    smooth: smoothOption,
  }),
  countTriangles: ({ points, closed, segments, sides, caps }) =>
    2 * sides * (closed ? points.length * segments : (points.length - 1) * segments + Number(caps)),
  build({ points, radius, closed, segments, sides, caps, smooth }) {
    const rings = sampleSpline(knotsOf(points, radius, closed), closed, segments);
    transportFrames(rings, closed);
    const section = { sides };
    const patches = [sweep('side', rings, section)];
    if (caps && !closed) {
      patches.push(cap('start', 'first', rings[0], section), cap('end', 'last', rings[rings.length - 1], section));
    }
    return meshFromPatches(patches, { smooth });
  },
});

const placeOf = ([x, y, z]: Knot): Vector => [x, y, z];
const gapBetween = (a: Knot, b: Knot) => length(minus(placeOf(a), placeOf(b)));

function knotsOf(points: readonly Vector[], radius: number | readonly number[], isClosed: boolean): Knot[] {
  if (typeof radius !== 'number' && radius.length !== points.length) {
    throw new MeshrayError(`radius has ${radius.length} entries for ${points.length} points`);
  }
  // A loop made with sin and cos misses its own start by a rounding error.
  const tolerance = 1e-12 * points.reduce((max, point) => Math.max(max, length(point)), 0);
  const knots = points
    .map((point, i) => [...point, typeof radius === 'number' ? radius : radius[i]])
    .filter((knot, i, all) => i === 0 || gapBetween(knot, all[i - 1]) > tolerance);
  if (isClosed && knots.length > 1 && gapBetween(knots[0], knots[knots.length - 1]) <= tolerance) knots.pop();
  if (knots.length >= (isClosed ? 3 : 2)) return knots;
  throw new MeshrayError(isClosed ? 'a closed tube needs three different points' : 'a tube needs two different points');
}

/** Rings along the centripetal Catmull–Rom spline, which makes no loop or cusp however unevenly the knots lie. */
function sampleSpline(knots: Knot[], isClosed: boolean, steps: number): Ring[] {
  const count = isClosed ? knots.length : knots.length - 1;
  const spans = Array.from({ length: count }, (_, i) => {
    const [from, to] = [knots[i], knots[(i + 1) % knots.length]];
    const time = Math.sqrt(gapBetween(from, to));
    return { from, time, slope: from.map((value, axis) => (to[axis] - value) / time) };
  });
  const velocityAt = (index: number): Knot => {
    const [before, after] = [index - 1, index].map(
      (i) => spans[isClosed ? (i + count) % count : Math.min(Math.max(i, 0), count - 1)],
    );
    const share = before.time / (before.time + after.time);
    return before.slope.map((slope, axis) => slope + share * (after.slope[axis] - slope));
  };

  return spans.flatMap(({ from, time, slope }, index) => {
    // The cubic Hermite curve, as a polynomial in the share of the span.
    const [start, end] = [velocityAt(index), velocityAt(index + 1)];
    const square = slope.map((mean, axis) => 3 * mean - 2 * start[axis] - end[axis]);
    const cube = slope.map((mean, axis) => start[axis] + end[axis] - 2 * mean);
    return Array.from({ length: index === count - 1 ? steps + 1 : steps }, (_, step): Ring => {
      const t = step / steps;
      const knot = from.map((value, axis) => value + time * t * (start[axis] + t * (square[axis] + t * cube[axis])));
      const velocity = start.map((value, axis) => value + t * (2 * square[axis] + 3 * t * cube[axis]));
      // Where the path doubles back, it stops for an instant.
      const heading = length(placeOf(velocity)) > 1e-9 * time ? velocity : slope;
      const radius = knot[3] > 1e-12 * from[3] ? knot[3] : 0;
      const [forward, taper] = [unit(placeOf(heading)), heading[3] / length(placeOf(heading))];
      return { center: placeOf(knot), forward, outward: axes.y, radius, taper, curvature: 0, along: 0 };
    });
  });
}

/** Carries one frame along the rings without twisting it. What a loop is left twisted by is spread along its length. */
function transportFrames(rings: Ring[], isClosed: boolean): void {
  const [first, last] = [rings[0], rings[rings.length - 1]];
  first.outward = across(first.forward, axes.y);
  for (let i = 1; i < rings.length; i++) {
    const [before, ring] = [rings[i - 1], rings[i]];
    // A reflection in the plane halfway between the two tangents is the least rotation that takes one to the other.
    const mirror = unit(plus(before.forward, ring.forward));
    ring.outward = across(ring.forward, plus(before.outward, mirror, -2 * dot(before.outward, mirror)));
    ring.along = before.along + length(minus(ring.center, before.center));
  }
  const twist = Math.atan2(dot(cross(last.outward, first.outward), first.forward), dot(last.outward, first.outward));
  const whole = last.along;
  for (const ring of rings) {
    ring.along /= whole;
    const angle = isClosed ? twist * ring.along : 0;
    ring.outward = plus(times(ring.outward, Math.cos(angle)), cross(ring.forward, ring.outward), Math.sin(angle));
  }
  if (isClosed) Object.assign(last, first, { along: 1 });
}

/** The unit vector at right angles to `forward` that is nearest to `wanted`, or any if those two are parallel. */
function across(forward: Vector, wanted: Vector): Vector {
  const rest = plus(wanted, forward, -dot(wanted, forward));
  return length(rest) > 1e-3 ? unit(rest) : across(forward, Math.abs(forward[2]) < 0.9 ? [0, 0, -1] : axes.x);
}

export type TubeOptions = z.input<typeof tubeShape.options>;

/**
 * A round tube on a smooth curve through points, with the part `side`, and `start` and `end` unless it is `closed`.
 *
 * @example
 * const hook = tube({ points: [[0, 2, 0], [0, 0, 0], [0.5, -0.5, 0], [1, 0, 0]], radius: 0.1 });
 */
export const tube: (options: TubeOptions) => Mesh = tubeShape.build;
