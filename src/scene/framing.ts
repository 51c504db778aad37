import { mat4 } from 'gl-matrix';
import { length, minus, plus, times } from '../maths/vector.js';
import { isTrack } from './animation.js';
import { boxOf, cornersOf, middleOf, OutlineBuilder } from './outline.js';
import type { Plan } from './plan.js';
import type { SceneObject } from './scene.js';
import type { Instance, Vector } from './snapshot.js';
import { sweepOutline } from './sweep.js';
import { applySteps, identity } from './transform.js';
import type { Box, Framing } from './view-options.js';

/** Measures checked `objects` over the whole animation. `instances` are those objects at its start. */
export function measure(objects: SceneObject[], instances: readonly Instance[], plan: Plan): Framing {
  const room = findRoom(instances);
  let points = sweepOutline(objects, plan.frames, plan.timeOf);
  if (points.length === 0) points = standIn(room);
  const pivot = middleOf(boxOf(points));
  if (plan.view.turntable || isTrack(plan.camera.azimuth)) points = spinOutline(points, pivot, plan.up);

  const bounds = boxOf(points);
  const center = middleOf(bounds);
  let squared = 0;
  for (let at = 0; at < points.length; at += 3) {
    const [x, y, z] = [points[at] - center[0], points[at + 1] - center[1], points[at + 2] - center[2]];
    squared = Math.max(squared, x * x + y * y + z * z);
  }
  return { points, bounds, subject: { center, radius: Math.sqrt(squared) || 1 }, room, pivot };
}

/** The matrix of a turntable that has made this share of a turn. */
export function turntableMatrix(pivot: Vector, up: Vector, turns: number): Float64Array {
  const matrix = identity.slice();
  applySteps(matrix, [{ rotate: 360 * turns, axis: up, about: pivot }], 0);
  return matrix;
}

function spinOutline(points: Float64Array, pivot: Vector, up: Vector): Float64Array {
  const steps = 32;
  const outline = new OutlineBuilder();
  for (let step = 0; step < steps; step++) outline.add(points, turntableMatrix(pivot, up, step / steps));
  return outline.finish();
}

/** Something to look at in an empty scene or an empty room. */
function standIn(room: Box = { min: [-2, -2, -2], max: [2, 2, 2] }): Float64Array {
  const size = minus(room.max, room.min);
  return cornersOf({ min: plus(room.min, size, 0.3), max: plus(room.max, size, -0.3) });
}

export function findRoom(instances: readonly Instance[]): Framing['room'] {
  let largest: Framing['room'];
  for (const { mesh, matrix } of instances) {
    if (!mesh.isRoom) continue;
    const { min, max } = mesh.bounds;
    const fromCube = matrix.slice();
    applySteps(fromCube, [{ scale: times(minus(max, min), 0.5) }, { translate: middleOf({ min, max }) }], 0);
    const toCube = new Float64Array(16);
    // A flattened room has no inside.
    if (!mat4.invert(toCube, fromCube) || !toCube.every((entry) => Math.abs(entry) < 1e100)) continue;
    const corners = new OutlineBuilder();
    corners.add(cornersOf({ min, max }), matrix);
    const room = { ...boxOf(corners.finish()), toCube };
    if (!largest || length(minus(room.max, room.min)) > length(minus(largest.max, largest.min))) largest = room;
  }
  return largest;
}
