import { mat4 } from 'gl-matrix';
import { dot, minus, plus, toDegrees, type Vector } from '../maths/vector.js';
import { boundsOf } from './pack/normalize.js';
import type { Shot } from './pack/render.js';

/** A picture's camera. As a scene's `camera`, it gives the same view again. */
export interface FrameCamera {
  position: Vector;
  /** The point in the middle of the picture that is in focus. */
  target: Vector;
  up: Vector;
  /** It has one of these two: the vertical field of view in degrees, or the view's height in scene units. */
  fov?: number;
  orthographic?: number;
  aperture?: number;
  /** From the world to the camera's axes: x right, y up and z toward the viewer. Column-major, as in gl-matrix. */
  view: number[];
  /** From there to OpenGL's clip space, with the objects between the near and far planes. */
  projection: number[];
}

/** Keeps the planes clear of the objects. */
const SLACK = 1.01;
/** A camera that is among the objects has its near plane at this share of the far one's distance. */
const MIN_NEAR = 1e-6;

export function describeCamera(shot: Shot): FrameCamera {
  const { position, right, up, forward, orthographic, halfHeight, aperture, focusDistance } = shot.camera;
  const { width, height, pixelAspect } = shot.settings;
  const aspect = width / (height * pixelAspect);
  const [near, far] = clipRange(shot);
  const [halfWidth, fov] = [halfHeight * aspect, 2 * Math.atan(halfHeight)];
  const projection = orthographic
    ? mat4.ortho(new Array(16), -halfWidth, halfWidth, -halfHeight, halfHeight, near, far)
    : mat4.perspective(new Array(16), fov, aspect, near, far);
  // gl-matrix's lookAt gives up on a camera within a millionth of a unit of its target.
  const rotation = [0, 1, 2].flatMap((axis) => [right[axis], up[axis], -forward[axis], 0]);
  return {
    position: [...position],
    target: plus(position, forward, focusDistance),
    up,
    ...(orthographic ? { orthographic: 2 * halfHeight } : { fov: toDegrees(fov) }),
    ...(aperture > 0 && { aperture }),
    view: [...rotation, -dot(right, position), -dot(up, position), dot(forward, position), 1],
    projection: projection as number[],
  };
}

/** The depths between which the box round the objects lies. */
function clipRange({ camera: { position, forward, focusDistance }, instances }: Shot): [near: number, far: number] {
  const { min, max } = boundsOf(instances);
  const depthOf = (toward: number[], away: number[]) => {
    const [x, y, z] = forward.map((step, axis) => (step > 0 ? toward : away)[axis]);
    return dot(minus([x, y, z], position), forward);
  };
  const far = Math.max(depthOf(max, min), focusDistance) * SLACK;
  return [Math.max(Math.min(depthOf(min, max), focusDistance) / SLACK, far * MIN_NEAR), far];
}
