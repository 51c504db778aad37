import { vec3 } from 'gl-matrix';

export type Vector = [number, number, number];

/** A perspective camera with +y up. `fov` is vertical, in degrees. */
export interface View {
  position: Vector;
  target: Vector;
  fov: number;
}

/** The camera's unit axes, and half the picture's height at distance 1. */
export function axesOf({
  position,
  target,
  fov,
}: View): Record<'forward' | 'right' | 'up', Vector> & { halfHeight: number } {
  const [forward, right, up]: Vector[] = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  vec3.normalize(forward, vec3.subtract(forward, target, position));
  vec3.normalize(right, vec3.cross(right, forward, [0, 1, 0]));
  vec3.cross(up, right, forward);
  return { forward, right, up, halfHeight: Math.tan((fov * Math.PI) / 360) };
}
