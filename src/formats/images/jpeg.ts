import createDecoder from '@jsquash/jpeg/codec/dec/mozjpeg_dec.js';
import { hasText } from '../bytes.js';
import { emscriptenSetting } from '../codecs.js';
import { restartable } from '../restartable.js';
import type { ImageHeader, ImageReader } from './image-reader.js';

/** The warnings with which libjpeg makes up pixels and goes on. Its others are about harmless stray bytes. */
const lostPixels = /premature end|bad (Huffman|arithmetic) code|instead of RST/i;

const firstArithmeticFrame = 0xc9;

const withDecoder = restartable(async () => {
  const messages: string[] = [];
  const options = { ...(await emscriptenSetting('jpeg')), printErr: (message: string) => messages.push(message) };
  return { messages, codec: await createDecoder(options as object) };
});

export const reader: ImageReader = {
  // The decoder itself fills in a truncated file with grey and reports success.
  readHeader(bytes, view) {
    let size: ImageHeader | undefined;
    let exif: Uint8Array | undefined;
    for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
      const marker = view.getUint8(at + 1);
      if (marker === 0xd9) return size && { ...size, exif, isOpaque: true };
      const startsSegment = marker >= 0xc0 && marker !== 0xff && !(marker >= 0xd0 && marker <= 0xd8);
      if (!startsSegment) continue;
      const end = at + 2 + view.getUint16(at + 2);
      const startsFrame = marker <= 0xcf && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
      if (startsFrame && !size) {
        const [width, height] = [view.getUint16(at + 7), view.getUint16(at + 5)];
        // Huffman coding takes at least a bit for each block of 8×8.
        size = { width, height, isHollow: marker < firstArithmeticFrame && width * height > 64 * 8 * bytes.length };
      }
      if (marker === 0xe1 && hasText(bytes, 'Exif\0', at + 4)) exif ??= bytes.subarray(at + 4, end);
      at = end - 1;
    }
    return undefined;
  },
  decode: (bytes, onDamage) =>
    withDecoder(({ codec, messages }) => {
      const image = codec.decode(bytes as BufferSource, false);
      if (!image) throw new Error('the JPEG decoder gave up');
      if (messages.splice(0).some((message) => lostPixels.test(message))) onDamage();
      return image;
    }),
};
