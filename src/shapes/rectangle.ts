import { cross, dot, unit, type Vector } from '../maths/vector.js';
import type { Patch, Row } from './patches.js';

/** The outward direction of each side of a box. */
export const sides = {
  right: [1, 0, 0],
  left: [-1, 0, 0],
  top: [0, 1, 0],
  bottom: [0, -1, 0],
  front: [0, 0, 1],
  back: [0, 0, -1],
} as const;

/** The unit directions of right and down for a picture that hangs upright on a plane that faces along `normal`. */
export function pictureAxes(normal: Vector): { right: Vector; down: Vector } {
  const isLevel = normal[0] === 0 && normal[2] === 0;
  const right = unit(isLevel ? [1, 0, 0] : [normal[2], 0, -normal[0]]);
  return { right, down: unit(cross(right, normal)) };
}

export interface Rectangle {
  part: string;
  /** One of `sides`. */
  normal: Vector;
  /** The box, centred on the origin, that it is a side of. */
  size: Vector;
  /** Faces the box's centre, and repeats the texture once for each unit of length rather than once in all. */
  isWall?: boolean;
  segments?: number;
}

export function rectangle({ part, normal, size, isWall = false, segments = 1 }: Rectangle): Patch {
  const { right, down } = pictureAxes(isWall ? [-normal[0], -normal[1], -normal[2]] : normal);
  const [uSpan, vSpan] = [right, down].map((axis) => (isWall ? Math.abs(dot(axis, size)) : 1));
  function fillRow(row: number, { positions, coords }: Row): void {
    for (let column = 0; column <= segments; column++) {
      const u = column / segments;
      const v = row / segments;
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * column + axis] =
          size[axis] * (normal[axis] / 2 + (u - 0.5) * right[axis] + (v - 0.5) * down[axis]);
      }
      coords[2 * column] = uSpan * u;
      coords[2 * column + 1] = vSpan * v;
    }
  }
  return { part, columns: segments, rows: segments, fillRow };
}
