import { check, SceneError } from '../check/check.js';
import { definedOnly } from '../check/keys.js';
import { checkLimit, limits } from '../limits.js';
import type { Instant } from './animation/instant.js';
import { type Motion, motionOf } from './animation/motion.js';
import { hasTrack } from './animation/tracks.js';
import { axisDirection } from './animation/transform.js';
import { takeNamedView } from './named-views.js';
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
  fps: number;
  loop: boolean;
  /** Whether any track or clip of the scene's own changes it. */
  moves(): boolean;
  instantOf(frame?: number): Instant;
}

const DEFAULT_FRAMES = 120;

/** How many frames the option `duration` asks for, if it is given. */
export function framesInDuration({ duration, fps = 30 }: CheckedView): number | undefined {
  if (duration === undefined) return;
  const frames = Math.max(1, Math.round(duration * fps));
  checkLimit('frames', frames, `frames in a duration of ${duration} seconds`);
  return frames;
}

export function makePlan(scene: Scene, options: ViewOptions, motion: Motion = motionOf(scene)): Plan {
  checkOptionKeys(options, playKeys);
  const { image, up, camera, background, lights, environment, animation, render } = scene;
  const setup = check(setupSchema, { image, up, camera, background, lights, environment, animation, render });
  const { frames: length, fps: ownFps, loop = true } = setup.animation ?? {};

  const view: CheckedView = {
    ...setup.image,
    ...setup.render,
    background: setup.background,
    environment: setup.environment,
    up: setup.up,
    fps: ownFps,
  };
  const given = check(viewOptionsSchema, options);
  Object.assign(view, definedOnly(given));
  // A colour that was chosen for another mode would read as a depth.
  const isBorrowed = view.mode === 'depth' && setup.render?.mode !== 'depth' && given.background === undefined;
  if (isBorrowed && view.background !== 'transparent') view.background = [0, 0, 0];

  const fps = view.fps ?? 30;
  const clipFrames = motion.longestClip * fps;
  const settings = [
    setup.camera ?? {},
    typeof given.material === 'object' ? given.material : {},
    ...(setup.lights ?? []),
  ];
  const hasTracks = () => settings.some(hasTrack) || motion.hasTracks();
  const frames =
    (view.turntable ? framesInDuration(view) : undefined) ??
    length ??
    (clipFrames > 0 ? lengthForClip(clipFrames, loop, view.turntable || hasTracks()) : DEFAULT_FRAMES);
  return {
    camera: takeNamedView(view, given, setup) ?? withLens(setup.camera ?? {}, given),
    lights: setup.lights,
    view,
    up: axisDirection(view.up ?? 'y'),
    frames,
    fps,
    loop,
    moves: () => clipFrames > 0 || hasTracks(),
    instantOf(frame = 0) {
      const shown = loop ? frame % frames : Math.min(frame, frames - 1);
      return { t: loop ? shown / frames : Math.min(1, frame / Math.max(1, frames - 1)), time: shown / fps, loop };
    },
  };
}

/** Either option replaces the camera's own lens, of whichever kind that is. */
function withLens(camera: Plan['camera'], { fov, orthographic }: CheckedView): Plan['camera'] {
  if (fov !== undefined && orthographic) throw new SceneError([], 'give "fov" or "orthographic", but not both.');
  if (fov !== undefined) return { ...camera, fov, orthographic: false };
  return orthographic === undefined ? camera : { ...camera, orthographic };
}

/**
 * Just long enough for the longest clip. Other motion would be too hurried at that, so it gets about its usual length,
 * which in a loop is a whole number of clips, for a seam that doesn't show.
 */
function lengthForClip(clipFrames: number, loop: boolean, hasOtherMotion: boolean): number {
  const wanted = hasOtherMotion ? DEFAULT_FRAMES : 1;
  const frames = loop
    ? Math.round(clipFrames * Math.max(1, Math.round(wanted / clipFrames)))
    : Math.max(wanted, Math.ceil(clipFrames - 1e-3) + 1);
  return Math.min(Math.max(frames, 1), limits.frames);
}
