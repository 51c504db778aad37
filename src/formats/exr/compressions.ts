// hdrify's own reader takes no tiles and trusts the sizes that a file claims, so only its decompressors are used.
// They aren't public, which is why package.json pins it exactly.
import { decompressB44 } from 'hdrify/dist/exr/decompressB44.js';
import { decompressDwa } from 'hdrify/dist/exr/decompressDwa.js';
import { decompressPiz } from 'hdrify/dist/exr/decompressPiz.js';
import { decompressRleBlock } from 'hdrify/dist/exr/decompressRle.js';
import { applyExrPredictor, reorderExrPixels } from 'hdrify/dist/exr/exrDsp.js';
import { chunksOf, inflateInto } from '../archives/inflate.js';
import { viewOf } from '../bytes.js';
import { type Channel, type Chunk, FLOAT } from './header.js';

/** Gives a chunk's `size` bytes: line by line, and in each line channel by channel. It throws if they are damaged. */
type Decompress = (chunk: Chunk, size: number, channels: Channel[]) => Uint8Array | Promise<Uint8Array>;

/** Inflates as much as fits into `target`, and throws as soon as the stream passes `maxSize`. */
async function inflate(data: Uint8Array, maxSize: number, target: Uint8Array = new Uint8Array()): Promise<number> {
  const size = await inflateInto(target, chunksOf(data), maxSize, 'a chunk', 'deflate');
  if (size > maxSize) throw new RangeError('a chunk holds more than its pixels');
  return size;
}

const zip: Decompress = async ({ data }, size) => {
  const [deltas, raw] = [new Uint8Array(size), new Uint8Array(size)];
  const found = await inflate(data, size, deltas);
  applyExrPredictor(deltas);
  reorderExrPixels(raw, deltas);
  return raw.subarray(0, found);
};

/**
 * Each line of a channel holds the differences between its values, a byte of them at a time, highest first. Floats have
 * lost their lowest byte. hdrify's fails on an odd number of halves.
 */
const pxr24: Decompress = async ({ data, width, height }, size, channels) => {
  const [planes, raw] = [new Uint8Array(size), new Uint8Array(size)];
  const found = await inflate(data, size, planes);
  let [from, to] = [0, 0];
  for (let line = 0; line < height; line++) {
    for (const channel of channels) {
      const stored = channel.pixelType === FLOAT ? 3 : channel.size;
      for (let x = 0, value = 0; x < width; x++) {
        for (let byte = 0; byte < stored; byte++)
          value += planes[from + byte * width + x] << (8 * (channel.size - 1 - byte));
        for (let byte = 0; byte < channel.size; byte++) raw[to++] = value >>> (8 * byte);
      }
      from += stored * width;
    }
  }
  if (from !== found) throw new RangeError('a chunk has the wrong length');
  return raw;
};

function fromLibrary(decompress: typeof decompressB44): Decompress {
  return ({ data, width, height }, _size, channels) => {
    const described = channels.map((channel) => ({ ...channel, reserved: 0, xSampling: 1, ySampling: 1 }));
    return decompress(data, width, described, data.length, height);
  };
}

/** hdrify reads all of a PIZ chunk's channels as if they had the first one's type. */
export const mixesPizTypes = (compression: string, channels: Channel[]): boolean =>
  compression === 'PIZ' && channels.some(({ pixelType }) => pixelType !== channels[0].pixelType);

const DWA_HEADER = 11 * 8;
const DWA_HUFFMAN = 0;

/** A DWA chunk states the size of each of its four streams. None can need more than the padded pixels twice over. */
async function checkDwaSizes({ data, width, height }: Chunk, channels: Channel[]): Promise<void> {
  const view = viewOf(data);
  const fields = Array.from({ length: DWA_HEADER / 8 }, (_, index) => Number(view.getBigUint64(8 * index, true)));
  const [version, , unknown, ac, dc, rle] = fields;
  const maxSize = 2 * (width + 8) * (height + 8) * 4 * channels.length;
  if (fields.some((field) => field > maxSize)) throw new RangeError('a chunk claims more than its pixels');
  // From version 2, rules for the channels come first, after their own length.
  let at = DWA_HEADER + (version < 2 ? 0 : view.getUint16(DWA_HEADER, true));
  for (const [index, length] of [unknown, ac, dc, rle].entries()) {
    const isHuffman = index === 1 && fields[10] === DWA_HUFFMAN;
    if (length > 0 && !isHuffman) await inflate(data.subarray(at, at + length), maxSize);
    at += length;
  }
}

const dwa: Decompress = async (chunk, size, channels) => {
  await checkDwaSizes(chunk, channels);
  return fromLibrary(decompressDwa)(chunk, size, channels);
};

/** In the order of their numbers. `lines` is how many scan lines make a chunk. */
export const compressions: { name: string; lines: number; decompress: Decompress }[] = [
  { name: 'none', lines: 1, decompress: ({ data }) => data },
  { name: 'RLE', lines: 1, decompress: ({ data }, size) => decompressRleBlock(data, size) },
  { name: 'ZIPS', lines: 1, decompress: zip },
  { name: 'ZIP', lines: 16, decompress: zip },
  { name: 'PIZ', lines: 32, decompress: fromLibrary(decompressPiz) },
  { name: 'PXR24', lines: 16, decompress: pxr24 },
  { name: 'B44', lines: 32, decompress: fromLibrary(decompressB44) },
  { name: 'B44A', lines: 32, decompress: fromLibrary(decompressB44) },
  { name: 'DWAA', lines: 32, decompress: dwa },
  { name: 'DWAB', lines: 256, decompress: dwa },
];
