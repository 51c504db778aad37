import type { SceneObject } from '../scene/object.js';
import { Scene } from '../scene/scene.js';

/** Pale, but far enough from white that a white model still stands out. */
import { withModelLook } from './model-look.js';

/** A model's objects, ready to render: on a pale background, and casting a shadow on the ground. */
export function toModelScene(objects: SceneObject[], up: Scene['up'], warnings: string[]): Scene {
  const scene = new Scene(withModelLook({ objects }, up));
  scene.warnings = warnings;
  return scene;
}
