import { cached } from '../cached.js';
import { MeshrayError } from '../error.js';
import type { Image } from '../scene/image.js';
import { type Files, fileName, type OpenFile } from './files.js';
import { type ModelSource, optional } from './model-source.js';

/** Exporters write paths from their own computer, and people then put the file beside the model. */
export async function openNearby(files: Files, reference: string): Promise<OpenFile> {
  let firstError: unknown;
  for (const path of new Set([reference, fileName(reference), `textures/${fileName(reference)}`])) {
    try {
      return await files.open(path);
    } catch (error) {
      if (!(error instanceof MeshrayError)) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
}

/** Loads textures by path, each once. One that cannot be had is a warning. */
export function imageLoader(source: ModelSource, files: Files): (path: string) => Promise<Image | undefined> {
  return cached((path) =>
    optional(source, async () => {
      const { bytes, name } = await openNearby(files, path);
      return source.openTexture(bytes, name);
    }),
  );
}
