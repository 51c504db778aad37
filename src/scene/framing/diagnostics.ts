// What users are told when the subject isn't all that the scene holds: a warning of specks, and an error for a file
// with nothing to see.

import { sideTable } from '../../cached.js';
import { MeshrayError } from '../../error.js';
import { eachObject, type SceneObject } from '../object.js';
import type { Scene } from '../scene.js';
import type { Instance } from '../snapshot.js';
import { isDrawn } from './subject.js';

const SPECKS = 'far from the rest, with almost no area, and so left out when the camera is fitted';

/** The name of the file that each list of objects came from, if none of them could be seen. */
const blankFiles = sideTable<readonly SceneObject[], string>('blankFiles');

/** Warns once for a scene, and not at all if one of its models has. */
export function warnOfSpecks(scene: Scene, triangles: number, name?: string): void {
  if (triangles === 0 || scene.warnings.some((warning) => warning.endsWith(SPECKS))) return;
  const subject = triangles === 1 ? '1 triangle is' : `${triangles.toLocaleString('en-US')} triangles are`;
  scene.warnings.push(`${name === undefined ? '' : `${name}: `}${subject} ${SPECKS}`);
}

export function isBlank(instances: readonly Instance[]): boolean {
  return instances.length > 0 && !instances.some(isDrawn);
}

export function recordBlankFile(scene: Scene, name: string): void {
  blankFiles.set(scene.objects, name);
}

/**
 * A blank file is refused only now, since another material may yet have made it visible. A script's own objects never
 * are: it may be growing them from nothing, frame by frame.
 */
export function refuseBlank(scene: Scene, instances: readonly Instance[]): void {
  if (!isBlank(instances)) return;
  for (const { objects } of [scene, ...eachObject(scene.objects)]) {
    const name = objects && blankFiles.get(objects);
    if (name === undefined) continue;
    throw new MeshrayError(`${name}: nothing in it can be seen: every part has zero scale, no area or no opacity`);
  }
}
