import { check } from '../../check/check.js';
import { count } from '../../check/numbers.js';
import { listChoices, matchName, quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import type { SceneObject } from '../object.js';
import { either, text } from '../schema/values.js';
import { type Animator, animatorsOf, type ClipInfo } from './drivers.js';

interface HasObjects {
  objects: readonly SceneObject[];
}

export interface ClipDescription extends ClipInfo {
  isPlaying: boolean;
}

export const clipSchema = either(`a clip's name or index, or "none"`, [text, count(0, 2 ** 32)]);

/**
 * The animation clips of a scene's models. A name that several models have is listed once.
 *
 * @example
 * const clips = listClips(scene);
 * setClip(scene, (clips.findIndex(({ isPlaying }) => isPlaying) + 1) % clips.length);
 */
export function listClips({ objects }: HasObjects): ClipDescription[] {
  const animators = animatorsOf(objects);
  return joinClips(animators).map((clip) => ({
    name: clip.name,
    duration: clip.duration,
    isPlaying: animators.some((animator) => animator.playing && animator.playing === ownClip(animator, clip)),
  }));
}

/**
 * Plays a clip, by its name or its index in `listClips`, in each model that has it. `'none'` gives all their rest pose.
 *
 * @example
 * setClip(fox, 'Run');
 */
export function setClip(scene: HasObjects, clip: string | number): void {
  chooseClip(scene, check(clipSchema, clip, ['clip']), 'the scene');
}

/** `owner` starts the error for a clip that isn't there. */
export function chooseClip({ objects }: HasObjects, wanted: string | number, owner: string): void {
  const animators = animatorsOf(objects);
  const isNone = matchName(`${wanted}`, ['none']) !== undefined;
  const clip = isNone ? undefined : findClip(joinClips(animators), wanted, owner);
  for (const animator of animators) animator.playing = clip && (ownClip(animator, clip) ?? animator.playing);
}

/** One file may give two clips the same name, and keeps both. */
function joinClips(animators: readonly Animator[]): ClipInfo[] {
  const earlier = new Set<string>();
  return animators.flatMap(({ clips }) => {
    const added = clips.filter(({ name }) => !earlier.has(name));
    for (const { name } of added) earlier.add(name);
    return added;
  });
}

function ownClip({ clips }: Animator, clip: ClipInfo): ClipInfo | undefined {
  return clips.includes(clip) ? clip : clips.find(({ name }) => name === clip.name);
}

function findClip(clips: ClipInfo[], wanted: string | number, owner: string): ClipInfo {
  const names = clips.map(({ name }) => name);
  const named = typeof wanted === 'string' ? matchName(wanted, names) : undefined;
  const clip = clips[named !== undefined ? names.indexOf(named) : /^\d+$/.test(`${wanted}`) ? Number(wanted) : -1];
  if (clip) return clip;
  const choices = listChoices(names, (name, index) => `${index} (${quote(name)})`);
  throw new MeshrayError(`${owner} has no clip ${quote(wanted)}. ${choices}`);
}
