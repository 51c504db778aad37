import { MeshrayError } from '../error.js';
import type { Image } from '../scene/image.js';
import type { SceneObject } from '../scene/scene.js';
import type { OpenFile } from './files.js';

export interface ModelSource extends OpenFile {
  warn(message: string): void;
  /** Decodes one of the model's textures, and keeps them all within the limit. */
  decodeImage(bytes: Uint8Array, name: string): Promise<Image>;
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
