import createEncoder from '@jsquash/webp/codec/enc/webp_enc.js';
import { defaultOptions } from '@jsquash/webp/meta.js';
import { MeshrayError } from '../error.js';
import { readCodec } from '../formats/codecs.js';
import { restartable } from '../formats/restartable.js';
import type { Picture } from './png.js';

const MAX_SIDE = 16_383;
/** In a lossless picture, "quality" is the effort, and the greatest takes many times as long for a few percent. */
const LOSSLESS = { lossless: 1, quality: 25 };

const withEncoder = restartable(async () => createEncoder({ wasmBinary: await readCodec('webpEncoder') } as object));

export async function encodeWebp({ width, height, data }: Picture, quality: number): Promise<Uint8Array> {
  const refuse = (cause: string): never => {
    throw new MeshrayError(`cannot make a ${width}x${height} WebP: ${cause}. Save a PNG, or a smaller picture.`);
  };
  if (Math.max(width, height) > MAX_SIDE) refuse(`the format's limit is ${MAX_SIDE} a side`);
  // Sharp YUV keeps colours from bleeding across the hard edges that renders are full of.
  const options = { ...defaultOptions, ...(quality === 100 ? LOSSLESS : { quality, use_sharp_yuv: 1 }) };
  return withEncoder(
    (codec) => codec.encode(data as BufferSource, width, height, options) ?? refuse('the encoder gave up'),
  );
}
