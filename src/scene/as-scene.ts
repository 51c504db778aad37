import { quote } from '../check/suggest.js';
import { MeshrayError } from '../error.js';
import { Mesh } from '../mesh/mesh.js';
import { Scene } from './scene.js';

/** What a function that draws was given, as a scene. */
export function asScene(content: Scene | Mesh): Scene {
  if (content instanceof Mesh) return new Scene().add(content);
  if (content?.objects !== undefined) return content;
  throw new MeshrayError(`expected a Scene or a Mesh, but got ${describeMistake(content)}`);
}

function describeMistake(given: unknown): string {
  if (typeof given === 'string') return 'text. Read a file with loadModel or loadScene, or JSON with parseScene.';
  if (given instanceof Promise) return 'a Promise. Is an "await" missing?';
  const first = Array.isArray(given) ? given[0] : given;
  if (Object(first).data instanceof Uint8Array || Symbol.asyncIterator in Object(given))
    return 'frames that are already rendered. Give the scene itself, with onFrame to change it between frames.';
  return `${quote(given)}.`;
}
