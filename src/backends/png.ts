import { PNG } from '#pngjs';
import type { Frame } from '../render/frame.js';
import { HEADER_LENGTH, srgbChunk } from './png-chunks.js';

/** A picture as straight-alpha sRGB bytes: all that the image encoders need of a `Frame`. */
export type Picture = Pick<Frame, 'width' | 'height' | 'data'>;

// Smooth shading becomes runs of small differences. Trying other filters or longer matches takes far more time for
// about a tenth off the size.
const FILTER_SUB = 1;
const STRATEGY_RUN_LENGTH = 3;

/**
 * Encodes a frame as an 8-bit RGBA PNG, marked as sRGB.
 *
 * @example
 * await writeFile('donut.png', toPng(await render(torus())));
 */
export function toPng(picture: Picture): Uint8Array {
  const png = toUntaggedPng(picture);
  // pngjs gives a Buffer, which in a browser is a class of its own.
  const { concat } = png.constructor as unknown as { concat(parts: Uint8Array[]): Uint8Array };
  return concat([png.subarray(0, HEADER_LENGTH), srgbChunk(), png.subarray(HEADER_LENGTH)]);
}

/** With no colour space, for bytes that aren't colours. */
export function toUntaggedPng({ width, height, data }: Picture): Uint8Array {
  // pngjs reads only these three fields, and its constructor would allocate a second picture.
  return PNG.sync.write({ width, height, data } as PNG, {
    filterType: FILTER_SUB,
    deflateStrategy: STRATEGY_RUN_LENGTH,
    deflateChunkSize: 1 << 20,
  });
}
