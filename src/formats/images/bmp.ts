import { viewOf } from '../bytes.js';
import type { ImageReader } from './image-reader.js';
import { type Masks, masks555, masks888, masks8888, pixelReader, toRgbaBytes } from './packed-pixels.js';

enum Compression {
  None,
  Rle8,
  Rle4,
  BitFields,
  AlphaBitFields = 6,
}

const fileHeaderSize = 14;
/** OS/2's header, which has 16-bit sizes and no compression. */
const coreHeaderSize = 12;
/** A run makes at most 128 for each of its bytes. This leaves room for a picture that jumps over most of its pixels. */
const maxPixelsPerByte = 4096;
const black = 0xff000000;

type Layout = ReturnType<typeof readLayout>;

export const reader: ImageReader = {
  readHeader(bytes, view) {
    const { width, height, depth, stride, dataStart, hasRuns } = readLayout(view);
    const minSize = hasRuns ? 2 : stride * (height - 1) + (width * depth) / 8;
    const isHollow = width * height > maxPixelsPerByte * bytes.length;
    return dataStart + minSize <= bytes.length ? { width, height, isHollow } : undefined;
  },

  decode(bytes) {
    const view = viewOf(bytes);
    const layout = readLayout(view);
    const { width, height, depth, stride, dataStart, compression } = layout;
    if (!(compression in Compression) || ![1, 2, 4, 8, 16, 24, 32].includes(depth) || (layout.hasRuns && depth > 8)) {
      throw new Error(`compression ${compression} with ${depth} bits a pixel is not read`);
    }
    const pixels = new Uint32Array(width * height);
    const rowOf = (y: number) => pixels.subarray((layout.startsTop ? y : height - 1 - y) * width).subarray(0, width);
    const read = depth > 8 ? directReader(view, layout) : paletteReader(view, layout);
    if (layout.hasRuns) {
      pixels.fill(black); // Runs may jump over pixels.
      unpackRuns(view, layout, read, rowOf);
    } else {
      for (let y = 0; y < height; y++) {
        const row = rowOf(y);
        for (let x = 0; x < width; x++) row[x] = read(dataStart + y * stride, x);
      }
    }
    return { width, height, data: toRgbaBytes(pixels) };
  },
};

function readLayout(view: DataView) {
  const headerSize = view.getUint32(fileHeaderSize, true);
  const isCore = headerSize === coreHeaderSize;
  const width = isCore ? view.getUint16(18, true) : view.getUint32(18, true);
  const rows = isCore ? view.getUint16(20, true) : view.getInt32(22, true);
  const depth = view.getUint16(isCore ? 24 : 28, true);
  const compression: Compression = isCore ? Compression.None : view.getUint32(30, true);
  return {
    headerSize,
    width,
    height: Math.abs(rows),
    startsTop: rows < 0,
    depth,
    compression,
    hasRuns: compression === Compression.Rle8 || compression === Compression.Rle4,
    stride: 4 * Math.ceil((width * depth) / 32),
    dataStart: view.getUint32(10, true),
  };
}

/** Reads pixel `x` of those that start at byte `start`. */
type RowReader = (start: number, x: number) => number;

function directReader(view: DataView, { depth, compression, headerSize }: Layout): RowReader {
  const mask = (channel: number) => view.getUint32(54 + 4 * channel, true);
  const hasAlphaMask = headerSize >= 56 || compression === Compression.AlphaBitFields;
  const usual = depth === 16 ? masks555 : depth === 24 ? masks888 : masks8888;
  const masks: Masks =
    compression === Compression.None ? usual : [mask(0), mask(1), mask(2), hasAlphaMask ? mask(3) : 0];
  const size = depth / 8;
  const read = pixelReader(view, size, masks);
  return (start, x) => read(start + x * size);
}

function paletteReader(view: DataView, { depth, headerSize, dataStart }: Layout): RowReader {
  const [first, entrySize] = [fileHeaderSize + headerSize, headerSize === coreHeaderSize ? 3 : 4];
  const readEntry = pixelReader(view, 3, masks888);
  const palette = new Uint32Array(1 << depth).map((_, i) =>
    first + i * entrySize < dataStart ? readEntry(first + i * entrySize) : black,
  );
  return (start, x) => {
    const bit = x * depth;
    return palette[(view.getUint8(start + (bit >> 3)) >> (8 - depth - (bit & 7))) & (palette.length - 1)];
  };
}

/** Each code is a count and a byte to repeat, or a zero and then an escape. */
function unpackRuns(
  view: DataView,
  { height, depth, dataStart }: Layout,
  read: RowReader,
  rowOf: (y: number) => Uint32Array,
): void {
  const [endOfLine, endOfImage, jump] = [0, 1, 2];
  let row = rowOf(0);
  for (let at = dataStart, x = 0, y = 0; y < height;) {
    const [count, code] = [view.getUint8(at), view.getUint8(at + 1)];
    at += 2;
    if (count > 0) for (let i = 0; i < count; i++) row[x++] = read(at - 1, i % (8 / depth));
    else if (code === endOfImage) return;
    else if (code > jump) {
      for (let i = 0; i < code; i++) row[x++] = read(at, i);
      at += 2 * Math.ceil((code * depth) / 16);
    } else {
      [x, y] = code === endOfLine ? [0, y + 1] : [x + view.getUint8(at++), y + view.getUint8(at++)];
      row = rowOf(y);
    }
  }
}
