import { PNG } from '#pngjs';
import type { Frame } from '../render/frame.js';

/** A picture as straight-alpha sRGB bytes: all that the image encoders need of a `Frame`. */
export type Picture = Pick<Frame, 'width' | 'height' | 'data'>;

// Smooth shading becomes runs of small differences. Trying other filters or longer matches takes far more time for
// about a tenth off the size.
const FILTER_SUB = 1;
const STRATEGY_RUN_LENGTH = 3;

/**
 * Encodes a frame as an 8-bit RGBA PNG.
 *
 * @example
 * await writeFile('donut.png', toPng(await render(torus())));
 */
export function toPng({ width, height, data }: Picture): Uint8Array {
  // pngjs reads only these three fields, and its constructor would allocate a second picture.
  return PNG.sync.write({ width, height, data } as PNG, {
    filterType: FILTER_SUB,
    deflateStrategy: STRATEGY_RUN_LENGTH,
    deflateChunkSize: 1 << 20,
  });
}
