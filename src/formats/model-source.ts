import { MeshrayError } from '../error.js';
import type { Rig } from '../scene/animation/rig/rig.js';
import type { Image } from '../scene/image.js';
import type { Inventory } from '../scene/inventory.js';
import type { SceneObject } from '../scene/object.js';
import type { Scene } from '../scene/scene.js';
import type { OpenFile } from './files.js';
import { type PixelSource, plainColorWarning } from './texture-opener.js';

export interface ModelSource extends OpenFile {
  /** The material variant to show is the first of these that the file has. */
  wantedVariants: readonly string[];
  /** For the reader to fill in. */
  inventory: Inventory;
  /** For a model with clips. Its objects must be in their rest pose. */
  useRig(rig: Rig): void;
  /** For a file that says which way is up. */
  setUp(axis: Scene['up']): void;
  /** For a format with units: that of the objects, named as in `metresIn`, and the file's own if they were converted. */
  setUnit(unit: string | undefined, fileUnit?: string | null): void;
  warn(message: string): void;
  /** Names a kind of thing, such as "lines", that the file has and the picture won't. Repeats give one warning. */
  leaveOut(what: string): void;
  /** Counts faces that are left out because a corner is NaN or infinite. */
  skipNonFinite(faceCount: number): void;
  /** Decodes one of the model's textures, and keeps them all within the limit. */
  decodeImage(bytes: Uint8Array, name: string): Promise<Image>;
  /** Likewise, but once a load holds many pixels this leaves the texture compressed. Open them one after another. */
  openTexture(bytes: Uint8Array, name: string): Promise<Image>;
  /** Decodes a texture that `openTexture` gave, if need be. */
  withPixels: PixelSource;
}

/** What each model format supplies. A file with nothing to draw gives no objects. */
export type ModelReader = (source: ModelSource) => Promise<SceneObject[]>;

/** For materials and textures: a model is still worth seeing without them, so their failure is only a warning. */
export async function optional<T>(source: ModelSource, load: () => Promise<T>): Promise<T | undefined> {
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof MeshrayError)) throw error;
    warnOfPlainColor(source, error.message);
    return undefined;
  }
}

export function warnOfPlainColor(source: ModelSource, cause: string): void {
  source.warn(plainColorWarning(cause));
}
