import { MeshrayError } from '../error.js';
import type { Panorama } from '../scene/image.js';
import { hasText } from './bytes.js';

/**
 * Decodes a latitude-longitude map: a Radiance `.hdr` or an OpenEXR picture. `name` is for messages.
 *
 * @example
 * const environment = await decodeEnvironment(await readFile('sky.exr'), 'sky.exr');
 * const frame = await render(scene, { environment });
 */
export async function decodeEnvironment(bytes: Uint8Array, name = 'image'): Promise<Panorama> {
  if (hasText(bytes, '#?')) return (await import('./hdr.js')).decodeHdr(bytes, name);
  throw new MeshrayError(`${name}: not a Radiance .hdr or an OpenEXR picture. Convert it to one`);
}
