import createDecoder from '@jsquash/webp/codec/dec/webp_dec.js';
import { hasText } from '../bytes.js';
import { readCodec } from '../codecs.js';
import { restartable } from '../restartable.js';
import type { ImageReader } from './image-reader.js';

const withDecoder = restartable(async () =>
  createDecoder({ wasmBinary: await readCodec('webp'), printErr: () => {} } as object),
);

export const reader: ImageReader = {
  readHeader(bytes, view) {
    const end = view.getUint32(4, true) + 8;
    if (end > bytes.length) return undefined;
    const bits = (offset: number, shift: number, count: number) =>
      (view.getUint32(offset, true) >>> shift) & ((1 << count) - 1);
    if (hasText(bytes, 'VP8L', 12)) return { width: bits(21, 0, 14) + 1, height: bits(21, 14, 14) + 1 };
    if (!hasText(bytes, 'VP8X', 12)) return { width: bits(26, 0, 14), height: bits(26, 16, 14) };

    let exif: Uint8Array | undefined;
    for (let chunk = 12; chunk + 8 <= end;) {
      const size = view.getUint32(chunk + 4, true);
      if (hasText(bytes, 'EXIF', chunk)) exif = bytes.subarray(chunk + 8, chunk + 8 + size);
      chunk += 8 + size + (size % 2);
    }
    return { width: bits(24, 0, 24) + 1, height: bits(26, 8, 24) + 1, exif };
  },
  decode: (bytes) =>
    withDecoder((codec) => {
      const image = codec.decode(bytes as BufferSource);
      if (!image) throw new Error('the WebP decoder gave up');
      return image;
    }),
};
