import createEncoder from '@jsquash/jpeg/codec/enc/mozjpeg_enc.js';
import { defaultOptions } from '@jsquash/jpeg/meta.js';
import { emscriptenSetting } from '../formats/codecs.js';
import { restartable } from '../formats/restartable.js';
import type { Picture } from './png.js';

const withEncoder = restartable(async () => createEncoder(await emscriptenSetting('jpegEncoder')));

export function encodeJpeg({ width, height, data }: Picture, quality: number): Promise<Uint8Array> {
  // A sequential JPEG is quicker to make than a progressive one, and opens everywhere.
  const options = { ...defaultOptions, quality, progressive: false, baseline: true };
  const opaque = overWhite(data);
  return withEncoder((codec) => codec.encode(opaque, width, height, options));
}

/** Blends the sRGB bytes, as a browser does for a PNG on a white page. */
function overWhite(data: Uint8Array): Uint8Array<ArrayBuffer> {
  const blended = new Uint8Array(data);
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / 255;
    if (alpha === 1) continue;
    for (let channel = at; channel < at + 3; channel++)
      blended[channel] = Math.round(255 + (data[channel] - 255) * alpha);
  }
  return blended;
}
