import { maxTurn, type Subpath } from '../../shapes/outline/flatten.js';
import { around, cross, distance, dot, type Loop, leftNormal, type Point, plus } from '../../shapes/outline/polygon.js';

export interface Pen {
  width: number;
  cap?: string;
  join?: string;
  miterLimit: number;
}

/** Loops that cover a stroked subpath by the nonzero rule: one side of it going out, and the other coming back. */
export function strokeLoops({ points, isClosed }: Subpath, pen: Pen): Loop[] {
  const isRepeat = isClosed && points.length > 1 && distance(points[0], points[points.length - 1]) < 1e-6 * pen.width;
  const out = isRepeat ? points.slice(0, -1) : points;
  const back = out.toReversed();
  if (out.length === 1) return [[...capAt(out[0], { x: 0, y: 1 }, pen), ...capAt(out[0], { x: 0, y: -1 }, pen)]];
  if (isClosed) return [out, back].map((path) => path.flatMap((_, i) => joinAt(path, i, pen)));
  const sideOf = (path: Point[]) => [
    ...path.slice(1, -1).flatMap((_, i) => joinAt(path, i + 1, pen)),
    ...capAt(around(path, -1), leftNormal(around(path, -2), around(path, -1)), pen),
  ];
  return [[...sideOf(out), ...sideOf(back)]];
}

/** The left side's way round a corner. */
function joinAt(path: Point[], index: number, { width, join = 'miter', miterLimit }: Pen): Point[] {
  const [before, point, after] = [around(path, index - 1), path[index], around(path, index + 1)];
  const [a, b, radius] = [leftNormal(before, point), leftNormal(point, after), width / 2];
  const turn = Math.atan2(cross(a, b), dot(a, b));
  const miter = [plus(point, plus(a, b), radius / (1 + dot(a, b)))];
  const [start, end] = [plus(point, a, radius), plus(point, b, radius)];
  if (turn > 0 && turn < Math.PI) {
    // On the inside, a mitre that is longer than its edges would cut into the stroke. Going by the corner never does.
    const fits = radius * Math.tan(turn / 2) <= Math.min(distance(before, point), distance(point, after)) / 2;
    return fits ? miter : [start, point, end];
  }
  if (Math.abs(turn) <= maxTurn) return miter;
  if (join === 'round') return arc(point, a, Math.abs(turn), radius);
  return join !== 'bevel' && miterLimit * Math.cos(turn / 2) >= 1 ? miter : [start, end];
}

/** From the left side of a path's end to the right. */
function capAt(end: Point, left: Point, { width, cap }: Pen): Point[] {
  if (cap === 'round') return arc(end, left, Math.PI, width / 2);
  const tip = cap === 'square' ? plus(end, { x: left.y, y: -left.x }, width / 2) : end;
  const corners = [plus(tip, left, width / 2), plus(tip, left, -width / 2)];
  return tip === end ? corners : [plus(end, left, width / 2), ...corners, plus(end, left, -width / 2)];
}

/** Clockwise through `angle`, from the direction `from`. */
function arc(center: Point, from: Point, angle: number, radius: number): Point[] {
  const steps = Math.ceil(angle / maxTurn);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const [cos, sin] = [Math.cos((angle * step) / steps), Math.sin((angle * step) / steps)];
    return plus(center, { x: cos * from.x + sin * from.y, y: cos * from.y - sin * from.x }, radius);
  });
}
