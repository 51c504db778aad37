import { expected, SceneError } from '../check/check.js';
import { makePlan } from './plan.js';
import type { Scene } from './scene.js';
import type { FrameTime, ViewOptions } from './view-options.js';

/** What `onFrame` is told of a frame. */
function frameTime(scene: Scene, options: ViewOptions, frame: number): FrameTime {
  const { fps, instantOf } = makePlan(scene, options);
  return { frame, time: frame / fps, t: instantOf(frame).t };
}

/** Calls the options' `onFrame`, if they have one, before a frame of a sequence is rendered. */
export async function runScript(scene: Scene, options: ViewOptions, frame: number): Promise<void> {
  const { onFrame } = options;
  if (onFrame === undefined) return;
  if (typeof onFrame !== 'function') throw new SceneError(['onFrame'], expected('a function', onFrame));
  await onFrame(frameTime(scene, options, frame));
}
