import { mat4 } from 'gl-matrix';
import { cross, times, unit, type Vector } from '../../maths/vector.js';
import { applySteps, checkSteps, identity } from '../../scene/animation/transform.js';
import { type Inventory, inventories } from '../../scene/inventory.js';
import type { SceneObject } from '../../scene/object.js';

/** Each placing of a model among checked `objects`, at the start of any animation. */
export function* eachPlacement(
  objects: readonly SceneObject[],
  matrix: Float64Array = identity,
): Generator<{ inventory: Inventory; matrix: Float64Array }> {
  const inventory = inventories.get(objects);
  if (inventory) return yield { inventory, matrix };
  for (const object of objects) {
    if (!object.objects) continue;
    const inner = matrix.slice();
    applySteps(inner, checkSteps(object.transform));
    yield* eachPlacement(object.objects, inner);
  }
}

export interface Pose {
  position: Vector;
  /** Unit vectors at right angles. */
  forward: Vector;
  up: Vector;
}

/** Where a camera or a light is in the scene, and which way it faces. A scale moves it and does no more. */
export function poseOf(placement: Float64Array, own: Float64Array): Pose {
  const m = mat4.multiply(new Float64Array(16), placement, own);
  const [y, z, position] = [4, 8, 12].map((at): Vector => [m[at], m[at + 1], m[at + 2]]);
  const forward = unit(times(z, -1));
  return { position, forward, up: unit(cross(cross(forward, y), forward)) };
}
