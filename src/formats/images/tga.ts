import { viewOf } from '../bytes.js';
import type { ImageReader } from './image-reader.js';
import { type Masks, masks555, masks888, masks8888, pixelReader, toRgbaBytes } from './packed-pixels.js';

const [mappedType, greyType, runLengthBit] = [1, 3, 8];
/** A run-length packet is at least two bytes, and makes at most 128 pixels. */
const maxPixelsPerByte = 64;

export const reader: ImageReader = {
  readHeader(bytes, view) {
    const { width, height, pixelSize, dataStart, hasRuns } = readLayout(view);
    const minSize = width * height * (hasRuns ? 1 / maxPixelsPerByte : pixelSize);
    return dataStart + minSize <= bytes.length ? { width, height } : undefined;
  },

  decode(bytes) {
    const view = viewOf(bytes);
    const layout = readLayout(view);
    const { width, height, pixelSize, hasRuns } = layout;
    const read = colorReader(view, layout);
    const pixels = new Uint32Array(width * height);
    for (let at = layout.dataStart, to = 0; to < pixels.length;) {
      const packet = hasRuns ? view.getUint8(at++) : 0;
      const end = hasRuns ? Math.min(to + (packet & 0x7f) + 1, pixels.length) : pixels.length;
      if (packet & 0x80) {
        pixels.fill(read(at), to, end);
        at += pixelSize;
        to = end;
      }
      for (; to < end; at += pixelSize) pixels[to++] = read(at);
    }

    const [startsRight, startsTop] = [Boolean(bytes[17] & 0x10), Boolean(bytes[17] & 0x20)];
    // Reversing everything flips both ways, and reversing each row then puts x back.
    if (!startsTop) pixels.reverse();
    if (startsRight === startsTop)
      for (let y = 0; y < height; y++) pixels.subarray(y * width, (y + 1) * width).reverse();
    return { width, height, data: toRgbaBytes(pixels) };
  },
};

function readLayout(view: DataView) {
  const mapStart = 18 + view.getUint8(0);
  const mapLength = view.getUint8(1) ? view.getUint16(5, true) : 0;
  const entrySize = Math.ceil(view.getUint8(7) / 8);
  return {
    type: view.getUint8(2) & ~runLengthBit,
    hasRuns: (view.getUint8(2) & runLengthBit) !== 0,
    width: view.getUint16(12, true),
    height: view.getUint16(14, true),
    pixelSize: Math.ceil(view.getUint8(16) / 8),
    mapStart,
    mapLength,
    entrySize,
    dataStart: mapStart + mapLength * entrySize,
  };
}

function colorReader(view: DataView, layout: ReturnType<typeof readLayout>): (at: number) => number {
  const { type, pixelSize, mapStart, mapLength, entrySize } = layout;
  if (type === greyType) return pixelReader(view, pixelSize, [0xff, 0xff, 0xff, pixelSize > 1 ? 0xff00 : 0]);
  const hasAlphaBit = (view.getUint8(17) & 0xf) === 1;
  const masks16: Masks = hasAlphaBit ? [0x7c00, 0x3e0, 0x1f, 0x8000] : masks555;
  const ofSize = (size: number) => pixelReader(view, size, size === 4 ? masks8888 : size === 3 ? masks888 : masks16);
  if (type !== mappedType) return ofSize(pixelSize);

  const readEntry = ofSize(entrySize);
  const palette = Uint32Array.from({ length: mapLength }, (_, i) => readEntry(mapStart + i * entrySize));
  const firstIndex = view.getUint16(3, true);
  return (at) => palette[(pixelSize > 1 ? view.getUint16(at, true) : view.getUint8(at)) - firstIndex];
}
