import { MeshrayError } from '../error.js';
import type { SceneObject } from '../scene/scene.js';
import type { OpenFile } from './files.js';

export interface ModelSource extends OpenFile {
  warn(message: string): void;
}

/** What each model format supplies. A file with no triangles gives no objects. */
export type ModelReader = (source: ModelSource) => Promise<SceneObject[]>;

/** For materials and textures: a model is still worth seeing without them, so their failure is only a warning. */
export async function optional<T>(source: ModelSource, load: () => Promise<T>): Promise<T | undefined> {
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof MeshrayError)) throw error;
    source.warn(`${error.message}. A plain colour is used instead`);
    return undefined;
  }
}

/** Makes a value the first time that its key is asked for. */
export function cached<K, V>(make: (key: K) => V): (key: K) => V {
  const values = new Map<K, V>();
  return (key) => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key) as V;
  };
}
