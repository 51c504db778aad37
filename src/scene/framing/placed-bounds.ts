import { transformedBounds } from '../../mesh/measure.js';
import type { Bounds, Mesh } from '../../mesh/mesh.js';
import type { Instance } from '../snapshot.js';

/** Measures each instance as if it stood at the origin. Copies of a mesh that differ only in position are measured once. */
export function oncePerTurn<Value>(measure: (mesh: Mesh, turn: Float64Array) => Value): (instance: Instance) => Value {
  const latest = new Map<Mesh, { turn: Float64Array; value: Value }>();
  return ({ mesh, matrix }) => {
    let copy = latest.get(mesh);
    if (!copy?.turn.every((value, i) => i >= 12 || value === matrix[i])) {
      const turn = matrix.slice().fill(0, 12, 15);
      copy = { turn, value: measure(mesh, turn) };
      latest.set(mesh, copy);
    }
    return copy.value;
  };
}

/** The exact box round some instances, or `null` if they have no triangles. */
export function placedBounds(instances: readonly Instance[]): Bounds | null {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  const boundsOf = oncePerTurn(transformedBounds);
  for (const instance of instances) {
    const bounds = boundsOf(instance);
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], bounds.min[axis] + instance.matrix[12 + axis]);
      max[axis] = Math.max(max[axis], bounds.max[axis] + instance.matrix[12 + axis]);
    }
  }
  return min[0] <= max[0] ? { min, max } : null;
}
