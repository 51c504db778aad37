import { plus } from '../../maths/vector.js';
import { shareInside } from '../framing/room.js';
import type { Vector } from '../snapshot.js';
import type { Framing } from '../view-options.js';
import type { Orientation } from './spherical-frame.js';

/** Where a camera stands: `distance` back from a pivot, and shifted along its own right and up. */
export interface CameraPose {
  across: number;
  above: number;
  distance: number;
  /** As in ResolvedCamera. */
  halfHeight: number;
}

export interface FitRequest {
  framing: Framing;
  orientation: Orientation;
  pivot: Vector;
  /** Whether the pivot must stay in the middle of the picture. */
  isAimed: boolean;
  /** The picture's width over its height. */
  aspect: number;
}

/** The objects reach this far from the middle of the picture to its edge, leaving 5% of it clear on each side. */
const fill = 0.9;
/** A 120° view. */
const maxHalfHeight = Math.sqrt(3);

export function positionOf({ across, above, distance }: CameraPose, pivot: Vector, view: Orientation): Vector {
  return plus(plus(plus(pivot, view.right, across), view.up, above), view.forward, -distance);
}

/** The nearest pose that shows the whole outline. If that is outside the room, the view widens until it isn't. */
export function fitPerspective(request: FitRequest, halfHeight: number): CameraPose {
  const points = toViewSpace(request.framing.points, request.pivot, request.orientation);
  const { room } = request.framing;
  const isInside = (pose: CameraPose) =>
    shareInside(room, request.pivot, positionOf(pose, request.pivot, request.orientation)) === 1;
  let pose = backAway(points, request, halfHeight);
  if (isInside(pose)) return pose;

  let tooNarrow = halfHeight;
  pose = backAway(points, request, Math.max(maxHalfHeight, halfHeight));
  for (let step = 0; step < 8; step++) {
    const trial = backAway(points, request, Math.sqrt(tooNarrow * pose.halfHeight));
    if (isInside(trial)) pose = trial;
    else tooNarrow = trial.halfHeight;
  }
  return pose;
}

/** Centres the outline in a view of a given height, from just outside it. */
export function fitOrthographic({ framing, orientation, pivot, isAimed }: FitRequest, halfHeight: number): CameraPose {
  const points = toViewSpace(framing.points, pivot, orientation);
  const [across, above] = [0, 1].map((axis) => (isAimed ? 0 : span(points, axis, 0).middle));
  const { radius } = framing.subject;
  return { across, above, distance: Math.max(radius, 2 * radius - depthsOf(points).near), halfHeight };
}

/** Half the height of the smallest orthographic view that shows the whole outline, with the usual margin. */
export function fitHalfHeight({ framing, orientation, pivot, isAimed, aspect }: FitRequest): number {
  const points = toViewSpace(framing.points, pivot, orientation);
  const [across, above] = [0, 1].map((axis) => {
    const { middle, half } = span(points, axis, 0);
    return isAimed ? half + Math.abs(middle) : half;
  });
  // A line that is seen end-on has no size of its own.
  return Math.max(across / aspect, above, 1e-6 * framing.subject.radius) / fill;
}

function backAway(points: Float64Array, { framing, isAimed, aspect }: FitRequest, halfHeight: number): CameraPose {
  const slopes = [fill * halfHeight * aspect, fill * halfHeight];
  const needed = slopes.map((slope, axis) => {
    const { middle, half } = span(points, axis, slope);
    return (isAimed ? half + Math.abs(middle) : half) / slope;
  });
  const margin = 0.05 * framing.subject.radius;
  const distance = Math.max(...needed, Math.max(0, -depthsOf(points).near) + margin);
  const [across, above] = slopes.map((slope, axis) => (isAimed ? 0 : center(points, axis, slope, distance)));
  return { across, above, distance, halfHeight };
}

/**
 * Closes a wedge with sides of this slope onto the points, and gives its middle and half its width at the pivot's
 * depth. A camera at the wedge's tip has the points just touching both edges of its picture.
 */
function span(points: Float64Array, axis: number, slope: number): { middle: number; half: number } {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < points.length; at += 3) {
    const spread = slope * points[at + 2];
    if (points[at + axis] + spread < low) low = points[at + axis] + spread;
    if (points[at + axis] - spread > high) high = points[at + axis] - spread;
  }
  return { middle: (low + high) / 2, half: (high - low) / 2 };
}

/** Narrows the wedge until its tip is at `distance`, by the secant method. The margins on both sides are then equal. */
function center(points: Float64Array, axis: number, slope: number, distance: number): number {
  let previous = { slope: 0, gap: span(points, axis, 0).half };
  for (let step = 0; ; step++) {
    const { middle, half } = span(points, axis, slope);
    const gap = half - slope * distance;
    if (step === 16 || Math.abs(gap) <= 1e-4 * slope * distance || gap === previous.gap) return middle;
    [previous, slope] = [{ slope, gap }, slope - (gap * (slope - previous.slope)) / (gap - previous.gap)];
  }
}

/** Each point as its distances right of, above and beyond `pivot`. */
export function toViewSpace(points: Float64Array, pivot: Vector, { right, up, forward }: Orientation): Float64Array {
  const seen = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at] - pivot[0];
    const y = points[at + 1] - pivot[1];
    const z = points[at + 2] - pivot[2];
    seen[at] = x * right[0] + y * right[1] + z * right[2];
    seen[at + 1] = x * up[0] + y * up[1] + z * up[2];
    seen[at + 2] = x * forward[0] + y * forward[1] + z * forward[2];
  }
  return seen;
}

export function depthsOf(seen: Float64Array): { near: number; far: number } {
  const { middle, half } = span(seen, 2, 0);
  return { near: middle - half, far: middle + half };
}
