import { check } from '../check/check.js';
import { definedOnly } from '../check/keys.js';
import { checkLimit } from '../limits.js';
import { axisDirection } from './animation/transform.js';
import { checkOptionKeys, playKeys } from './option-keys.js';
import type { Scene } from './scene.js';
import { type CheckedSetup, setupSchema } from './schema/scene.js';
import { type CheckedView, viewOptionsSchema } from './schema/view-options.js';
import type { Vector } from './snapshot.js';
import type { ViewOptions } from './view-options.js';

/** A scene's settings and a call's options, checked and put together. */
export interface Plan {
  camera: NonNullable<CheckedSetup['camera']>;
  lights: CheckedSetup['lights'];
  /** The options, laid over the scene's own settings of the same names. */
  view: CheckedView;
  up: Vector;
  /** The animation's length, if anything moves. */
  frames: number;
  loop: boolean;
  /** From 0 to 1. */
  timeOf(frame?: number): number;
}

/** How many frames the option `duration` asks for, if it is given. */
export function framesInDuration({ duration, fps = 30 }: CheckedView): number | undefined {
  if (duration === undefined) return;
  const frames = Math.max(1, Math.round(duration * fps));
  checkLimit('frames', frames, `frames in a duration of ${duration} seconds`);
  return frames;
}

export function makePlan(scene: Scene, options: ViewOptions): Plan {
  checkOptionKeys(options, playKeys);
  const { image, up, camera, background, lights, animation, render } = scene;
  const setup = check(setupSchema, { image, up, camera, background, lights, animation, render });
  const { frames: ownFrames = 120, fps, loop = true } = setup.animation ?? {};

  const view: CheckedView = { ...setup.image, ...setup.render, background: setup.background, up: setup.up, fps };
  const given = check(viewOptionsSchema, options);
  Object.assign(view, definedOnly(given));
  // A colour that was chosen for another mode would read as a depth.
  const isBorrowed = view.mode === 'depth' && setup.render?.mode !== 'depth' && given.background === undefined;
  if (isBorrowed && view.background !== 'transparent') view.background = [0, 0, 0];
  const frames = (view.turntable && framesInDuration(view)) || ownFrames;
  const timeOf = (frame = 0) => (loop ? (frame % frames) / frames : Math.min(1, frame / Math.max(1, frames - 1)));
  return {
    camera: setup.camera ?? {},
    lights: setup.lights,
    view,
    up: axisDirection(view.up ?? 'y'),
    frames,
    loop,
    timeOf,
  };
}
