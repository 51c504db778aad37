import { mat4 } from 'gl-matrix';
import { axisDirection } from '../scene/animation/transform.js';
import { SphericalFrame } from '../scene/camera/spherical-frame.js';
import type { SceneFields } from '../scene/scene.js';
import type { TransformStep } from '../scene/schema/transform.js';
import type { AxisName } from '../scene/schema/values.js';

/** Pale, but far enough from white that a white model still stands out. */
const BACKGROUND = '#dde1e8';

/** Fills in what `setup` leaves out as a model on its own has it: its up axis, a pale background and a shadow. */
export function withModelLook(setup: SceneFields, up: AxisName | undefined): SceneFields {
  return { up, background: BACKGROUND, ...setup, render: { ground: true, ...setup.render } };
}

/** The turn that takes a model's up and front to the scene's. */
export function uprightStep(modelUp: AxisName, sceneUp: AxisName): TransformStep {
  const [from, to] = [modelUp, sceneUp].map((axis) => {
    const { right, up, front } = new SphericalFrame(axisDirection(axis));
    return [...right, 0, ...up, 0, ...front, 0, 0, 0, 0, 1];
  });
  return { matrix: mat4.multiply(to, to, mat4.transpose(from, from)) as number[] };
}
