// A room may be turned, stretched or sheared, so all is worked out in the space where it is the cube from −1 to 1.

import { mat4, vec3 } from 'gl-matrix';
import { dot, length, minus, times } from '../../maths/vector.js';
import { boxOf, diagonalOf, middleOf } from '../../mesh/bounds.js';
import { applySteps } from '../animation/transform.js';
import type { Instance, Vector } from '../snapshot.js';
import type { Room } from '../view-options.js';
import { cornersOf, OutlineBuilder } from './outline.js';

/** The largest room, if there is one. */
export function findRoom(instances: readonly Instance[]): Room | undefined {
  let largest: Room | undefined;
  for (const { mesh, matrix } of instances) {
    if (!mesh.isRoom) continue;
    const { min, max } = mesh.bounds;
    const fromCube = matrix.slice();
    applySteps(fromCube, [{ scale: times(minus(max, min), 0.5) }, { translate: middleOf({ min, max }) }]);
    const toCube = new Float64Array(16);
    // A flattened room has no inside.
    if (!mat4.invert(toCube, fromCube) || !toCube.every((entry) => Math.abs(entry) < 1e100)) continue;
    const room = { ...boxOf(cornersAt(1, fromCube)), toCube, fromCube };
    if (!largest || diagonalOf(room) > diagonalOf(largest)) largest = room;
  }
  return largest;
}

/** The corners of a room that is shrunk about its middle to this share of its size. */
export function cornersAt(share: number, fromCube: Readonly<Float64Array>): Float64Array {
  const corners = new OutlineBuilder();
  corners.add(cornersOf({ min: [-share, -share, -share], max: [share, share, share] }), fromCube);
  return corners.finish();
}

const transform = (point: ArrayLike<number>, matrix: Float64Array) =>
  vec3.transformMat4([0, 0, 0], point as number[], matrix) as [number, number, number];

export function isInside(room: Room, point: Vector): boolean {
  return transform(point, room.toCube).every((coordinate) => Math.abs(coordinate) <= 1.001);
}

/** Brings a point into the room if it is outside, then keeps this share of its distance from the middle. */
export function drawInward(room: Room, point: Vector, share: number): Vector {
  const inCube = transform(point, room.toCube).map((coordinate) => share * Math.max(-1, Math.min(1, coordinate)));
  return transform(inCube, room.fromCube);
}

/** How far it is from a point inside to a wall, along a unit direction. */
export function distanceToWall({ toCube }: Room, start: Vector, direction: Vector): number {
  const from = transform(start, toCube);
  const steps = [0, 1, 2].map((axis) => dot(gradient(toCube, axis), direction));
  return Math.min(...steps.map((step, axis) => Math.abs(((step > 0 ? 1 : -1) - from[axis]) / step)));
}

/** How far it is from a point inside to the nearest wall. */
export function distanceToNearestWall({ toCube }: Room, point: Vector): number {
  const inCube = transform(point, toCube);
  return Math.min(...inCube.map((coordinate, axis) => (1 - Math.abs(coordinate)) / length(gradient(toCube, axis))));
}

/** Of one of the cube's coordinates, in the scene. */
export const gradient = (toCube: Float64Array, axis: number): Vector => [
  toCube[axis],
  toCube[4 + axis],
  toCube[8 + axis],
];

/** How much of the way from `start` to `end` stays clear of the room's walls: 1 if all, or if `start` is outside. */
export function shareInside(room: Room | undefined, start: Vector, end: Vector): number {
  if (!room || !isInside(room, start)) return 1;
  const wall = 0.98;
  const [from, to] = [start, end].map((point) => transform(point, room.toCube));
  const shares = to.map((far, axis) => {
    // A target on the floor is nearer to it than a camera may be, and must still be seen from along the floor.
    const bound = Math.max(wall, from[axis] * Math.sign(far) + 1e-3);
    return Math.abs(far) <= bound ? 1 : (bound * Math.sign(far) - from[axis]) / (far - from[axis]);
  });
  return Math.min(...shares);
}
