// Inflating is left to the platform's DecompressionStream, which also checks each CRC.
import { MeshrayError } from '../../error.js';

/** A browser inflates all of a chunk at once, to as much as 1,032 times its size, before the result can be measured. */
const CHUNK_SIZE = 0xffff;
const MAX_RATIO = 1032;

export function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += CHUNK_SIZE) yield bytes.subarray(at, at + CHUNK_SIZE);
}

export const damaged = (name: string, cause?: unknown) =>
  new MeshrayError(`${name}: the compressed data is damaged or cut short. Download or save it again`, { cause });

/** Whether so few bytes of DEFLATE could make so many. */
export const canInflateTo = (size: number, compressedSize: number) => size <= MAX_RATIO * compressedSize;

/**
 * Inflates a gzip or zlib stream into `target`, and gives its whole length, which may be more than fits. It stops as soon as
 * that passes `maxSize`.
 */
export async function inflateInto(
  target: Uint8Array,
  chunks: Iterator<Uint8Array>,
  maxSize: number,
  name: string,
  format: 'gzip' | 'deflate' = 'gzip',
) {
  const compressed = new ReadableStream({
    pull(controller) {
      const { done, value } = chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const reader = compressed.pipeThrough<Uint8Array>(new DecompressionStream(format)).getReader();
  let size = 0;
  while (size <= maxSize) {
    const { done, value } = await reader.read().catch((cause) => Promise.reject(damaged(name, cause)));
    if (done) return size;
    if (size + value.length <= target.length) target.set(value, size);
    size += value.length;
  }
  await reader.cancel().catch(() => {});
  return size;
}
