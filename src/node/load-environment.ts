import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { decodeEnvironment } from '../formats/environment.js';
import type { Panorama } from '../scene/image.js';
import { readFailure } from './files.js';

/**
 * Reads an `.hdr` or `.exr` map, for the `environment` option or an environment light.
 *
 * @example
 * const frame = await render(await loadModel('part.stl'), { environment: await loadEnvironment('sky.exr') });
 */
export async function loadEnvironment(path: string | URL): Promise<Panorama> {
  const name = path instanceof URL ? fileURLToPath(path) : path;
  return decodeEnvironment(await readFile(name).catch((error) => Promise.reject(readFailure(name, error))), name);
}
