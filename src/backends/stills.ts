// The encoders of single pictures, other than PNG. Each loads on first use.
import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { count } from '../check/numbers.js';
import { MeshrayError } from '../error.js';
import type { Frame } from '../render/frame.js';
import { checkOptionKeys, renderKeys } from '../scene/option-keys.js';
import type { Picture } from './png.js';

export interface StillOptions {
  /** Of a JPEG or a WebP, from 1 to 100. Default 90. At 100, a WebP is lossless. */
  quality?: number;
}

const stillSchema = z.object({ quality: z._default(count(1, 100), 90) });

function qualityOf(options: StillOptions): number {
  checkOptionKeys(options, renderKeys);
  return check(stillSchema, options).quality;
}

/**
 * Encodes a frame as a JPEG. That has no transparency, so what is clear is laid over white.
 *
 * @example
 * await writeFile('donut.jpg', await toJpeg(await render(torus()), { quality: 80 }));
 */
export async function toJpeg(picture: Picture, options: StillOptions = {}): Promise<Uint8Array> {
  const quality = qualityOf(options);
  return (await import('./jpeg.js')).encodeJpeg(picture, quality);
}

/**
 * Encodes a frame as a WebP, with its transparency.
 *
 * @example
 * await writeFile('donut.webp', await toWebp(await render(torus(), { background: 'transparent' })));
 */
export async function toWebp(picture: Picture, options: StillOptions = {}): Promise<Uint8Array> {
  const quality = qualityOf(options);
  return (await import('./webp.js')).encodeWebp(picture, quality);
}

/**
 * Encodes a frame's `hdr` as an OpenEXR file of 32-bit floats: linear, premultiplied and not tone mapped.
 *
 * @example
 * await writeFile('donut.exr', await toExr(await render(torus(), { hdr: true })));
 */
export async function toExr({ width, height, hdr }: Pick<Frame, 'width' | 'height' | 'hdr'>): Promise<Uint8Array> {
  if (!hdr) throw new MeshrayError('an EXR is made from frame.hdr. Render with { hdr: true }.');
  return (await import('./exr.js')).encodeExr({ width, height, data: hdr }, ['R', 'G', 'B', 'A']);
}
