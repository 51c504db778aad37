import { origin } from '../../maths/vector.js';
import { boxOf, middleOf } from '../../mesh/bounds.js';
import { start } from '../animation/instant.js';
import { isTrack } from '../animation/tracks.js';
import { applySteps, identity } from '../animation/transform.js';
import { instancesAt } from '../instances.js';
import { makePlan, type Plan } from '../plan.js';
import type { Scene } from '../scene.js';
import { viewsIn } from '../schema/drawing.js';
import type { Instance, Vector } from '../snapshot.js';
import type { Framing, ViewOptions } from '../view-options.js';
import { warnOfSpecks } from './diagnostics.js';
import { Followed } from './followed.js';
import { cornersOf, OutlineBuilder } from './outline.js';
import { cornersAt, findRoom } from './room.js';
import { findSubject } from './subject.js';
import { sweepOutline } from './sweep.js';

/**
 * Measures the space that a scene takes up over its whole animation.
 *
 * @example
 * const framing = measureScene(scene);
 * scene.get('ball').transform = [{ translate: [0, 1, 0] }];
 * const frame = await render(scene, { framing }); // The camera stays where it was.
 */
export function measureScene(scene: Scene, options: ViewOptions = {}): Framing {
  const plan = makePlan(scene, options);
  return measure(scene, instancesAt(scene, start, plan.view.material), plan);
}

/** Measures a checked scene over the whole animation. `instances` are its objects at the start. */
export function measure(scene: Scene, instances: readonly Instance[], plan: Plan): Framing {
  const room = findRoom(instances);
  const { objects, speckTriangles } = findSubject(scene.objects, instances);
  if (isFitted(plan)) warnOfSpecks(scene, speckTriangles);
  let points = sweepOutline(objects, plan.frames, plan.instantOf);
  // An empty room or an empty scene gets something to look at.
  if (points.length === 0) points = room ? cornersAt(0.4, room.fromCube) : cornersAt(0.8, identity);
  // Dimensions are drawn along the box, except on a sheet, whose other views show it square on.
  if (plan.view.dimensions && viewsIn(plan.view.view).length < 2) points = cornersOf(boxOf(points));
  const pivot = middleOf(boxOf(points));
  const { follow, position, azimuth, orthographic } = plan.camera;
  const circles = plan.view.turntable || isTrack(azimuth) || (orthographic === true && isTrack(position));
  const spun = (outline: Float64Array, about: Vector) => (circles ? spinOutline(outline, about, plan.up) : outline);
  const framing: Framing = { ...enclose(spun(points, pivot)), room, pivot };
  if (follow !== undefined && (!position || orthographic === true)) {
    const outline = new Followed(scene.objects, follow).outline(plan.frames, plan.instantOf);
    if (outline.length > 0) framing.followed = spun(outline, origin);
  }
  return framing;
}

/** Some points, with the box and a sphere round them. */
export function enclose(points: Float64Array): Pick<Framing, 'points' | 'bounds' | 'subject'> {
  const bounds = boxOf(points);
  const center = middleOf(bounds);
  let squared = 0;
  for (let at = 0; at < points.length; at += 3) {
    const [x, y, z] = [points[at] - center[0], points[at + 1] - center[1], points[at + 2] - center[2]];
    squared = Math.max(squared, x * x + y * y + z * z);
  }
  return { points, bounds, subject: { center, radius: Math.sqrt(squared) || 1 } };
}

/** Whether the framing places, aims or zooms the camera. */
export const isFitted = ({ camera }: Plan) =>
  !camera.position || camera.orthographic === true || (camera.target ?? camera.follow) === undefined;

/** The matrix of a turntable that has made this share of a turn. */
export function turntableMatrix(pivot: Vector, up: Vector, turns: number): Float64Array {
  const matrix = identity.slice();
  applySteps(matrix, [{ rotate: 360 * turns, axis: up, about: pivot }]);
  return matrix;
}

function spinOutline(points: Float64Array, pivot: Vector, up: Vector): Float64Array {
  const steps = 32;
  const outline = new OutlineBuilder();
  for (let step = 0; step < steps; step++) outline.add(points, turntableMatrix(pivot, up, step / steps));
  return outline.finish();
}
