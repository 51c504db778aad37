import type { Image } from '../../scene/image.js';
import { hasText, viewOf } from '../bytes.js';

const orientationTag = 0x0112;

/** For each Exif orientation from 2: whether stored rows run down the picture, and which of its axes run backwards. */
const layouts: Record<number, [isTransposed: boolean, flipsX: boolean, flipsY: boolean]> = {
  2: [false, true, false],
  3: [false, true, true],
  4: [false, false, true],
  5: [true, false, false],
  6: [true, true, false],
  7: [true, true, true],
  8: [true, false, true],
};

/** Turns and mirrors a photo as its Exif block says to show it. */
export function orient(image: Image, exif: Uint8Array): Image {
  const layout = layouts[readOrientation(exif)];
  if (!layout) return image;
  const [isTransposed, flipsX, flipsY] = layout;
  const [width, height] = isTransposed ? [image.height, image.width] : [image.width, image.height];
  const [stepX, stepY] = isTransposed ? [image.width, 1] : [1, image.width];
  const stored = new Uint32Array(image.data.buffer, image.data.byteOffset, width * height);
  const shown = new Uint32Array(width * height);
  for (let y = 0, to = 0; y < height; y++) {
    const row = (flipsY ? height - 1 - y : y) * stepY;
    for (let x = 0; x < width; x++) shown[to++] = stored[row + (flipsX ? width - 1 - x : x) * stepX];
  }
  return { width, height, data: new Uint8ClampedArray(shown.buffer) };
}

/** The block is a TIFF file, whose first directory may hold the tag. */
function readOrientation(exif: Uint8Array): number {
  const tiff = hasText(exif, 'Exif') ? exif.subarray(6) : exif;
  if (tiff.length < 8) return 1;
  const view = viewOf(tiff);
  const isLittleEndian = hasText(tiff, 'II');
  const directory = view.getUint32(4, isLittleEndian);
  const short = (at: number) => (at + 2 <= tiff.length ? view.getUint16(at, isLittleEndian) : 0);
  for (let left = short(directory), entry = directory + 2; left > 0; left--, entry += 12) {
    if (short(entry) === orientationTag) return short(entry + 8);
  }
  return 1;
}
