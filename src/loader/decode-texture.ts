import { decodeReduced, type Reduction } from '../formats/reduce-image.js';
import type { Image } from '../scene/image.js';
import { copyBytes, inSlices } from '../slices.js';
import { handOver } from './calls.js';
import { NoThreadError, withThread } from './pool.js';

/** As `decodeReduced`, but in a loader thread if there is a signal. */
export async function decodeTexture(texture: Required<Image>, reduction: Reduction, signal?: AbortSignal) {
  if (!signal) return decodeReduced(texture, reduction);
  const bytes = new Uint8Array(texture.compressed.bytes.length);
  await inSlices(copyBytes(texture.compressed.bytes, bytes), signal);
  const request = { texture: { ...texture, compressed: { ...texture.compressed, bytes } }, reduction };
  return withThread((thread) => thread.call('decode', handOver(request, [bytes.buffer])), signal).catch((error) => {
    if (!(error instanceof NoThreadError)) throw error;
    return decodeReduced(texture, reduction);
  });
}
