// Some errors show only at a later frame, such as a camera that moves onto its target. By then the file's reader has
// finished, so it leaves word here of where each camera and light was written.

import { sideTable } from '../cached.js';
import { SceneError } from '../check/check.js';
import { MeshrayError } from '../error.js';

const sources = sideTable<object, () => string>('sources');

/** `locate` gives a place such as `scene.json:12:31`. */
export function recordSource(part: object, locate: () => string): void {
  sources.set(part, locate);
}

/** Does `action`, and starts its errors with the place of `part` if that came from a file. */
export function citingSource<Result>(part: object | undefined, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const locate = part && sources.get(part);
    throw locate && error instanceof SceneError ? new MeshrayError(`${locate()} ${error.message}`) : error;
  }
}
