// Scan lines of 32-bit floats with ZIP compression, as in "OpenEXR File Layout". The libraries that write EXR take only
// RGBA that is finite and not negative, which suits neither depths nor normals.
import { zlibSync } from 'fflate';
import { viewOf } from '../formats/bytes.js';

/** `data` has the channels of each pixel side by side, top row first. */
export interface FloatPicture {
  width: number;
  height: number;
  data: Float32Array;
}

const MAGIC_AND_VERSION = [0x76, 0x2f, 0x31, 0x01, 2, 0, 0, 0];
const [FLOAT, ZIP_COMPRESSION, INCREASING_Y] = [2, 3, 0];
const BLOCK_LINES = 16;
/** A block's first line and its size. */
const BLOCK_HEADER = 8;

const text = (value: string) => [...new TextEncoder().encode(value), 0];
const ints = (...values: number[]) => [...new Uint8Array(Int32Array.from(values).buffer)];
const floats = (...values: number[]) => [...new Uint8Array(Float32Array.from(values).buffer)];
const attribute = (name: string, type: string, value: number[]) => [
  ...text(name),
  ...text(type),
  ...ints(value.length),
  ...value,
];

/** `channels` names those of `picture.data`, in order. */
export function encodeExr(picture: FloatPicture, channels: readonly string[]): Uint8Array {
  // The file keeps them in alphabetical order.
  const sorted = [...channels].sort();
  const order = sorted.map((name) => channels.indexOf(name));
  const header = headerOf(picture, sorted);
  const blocks = Array.from({ length: Math.ceil(picture.height / BLOCK_LINES) }, (_, index) =>
    compress(readBlock(picture, order, index * BLOCK_LINES)),
  );

  let at = header.length + 8 * blocks.length;
  const file = new Uint8Array(blocks.reduce((size, block) => size + BLOCK_HEADER + block.length, at));
  const view = viewOf(file);
  file.set(header);
  for (const [index, block] of blocks.entries()) {
    view.setBigUint64(header.length + 8 * index, BigInt(at), true);
    file.set(ints(index * BLOCK_LINES, block.length), at);
    file.set(block, at + BLOCK_HEADER);
    at += BLOCK_HEADER + block.length;
  }
  return file;
}

function headerOf({ width, height }: FloatPicture, channels: string[]): number[] {
  const window = ints(0, 0, width - 1, height - 1);
  // After a channel's type come its flags, and its subsampling in x and y.
  const list = channels.flatMap((name) => [...text(name), ...ints(FLOAT, 0, 1, 1)]);
  return [
    ...MAGIC_AND_VERSION,
    ...attribute('channels', 'chlist', [...list, 0]),
    ...attribute('compression', 'compression', [ZIP_COMPRESSION]),
    ...attribute('dataWindow', 'box2i', window),
    ...attribute('displayWindow', 'box2i', window),
    ...attribute('lineOrder', 'lineOrder', [INCREASING_Y]),
    ...attribute('pixelAspectRatio', 'float', floats(1)),
    ...attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    ...attribute('screenWindowWidth', 'float', floats(1)),
    0,
  ];
}

/** Each line holds all of its first channel, then all of its second. */
function readBlock({ width, height, data }: FloatPicture, order: number[], top: number): Uint8Array {
  const bottom = Math.min(top + BLOCK_LINES, height);
  const block = new Float32Array((bottom - top) * width * order.length);
  for (let y = top, at = 0; y < bottom; y++) {
    for (const channel of order)
      for (let x = 0; x < width; x++) block[at++] = data[(y * width + x) * order.length + channel];
  }
  return new Uint8Array(block.buffer);
}

/** Deflates the differences between the even bytes, then the odd ones. A block that this doesn't shrink stays raw. */
function compress(raw: Uint8Array): Uint8Array {
  const deltas = new Uint8Array(raw.length);
  for (let parity = 0, at = 0, previous = 128; parity < 2; parity++) {
    for (let from = parity; from < raw.length; from += 2) {
      deltas[at++] = raw[from] - previous + 128;
      previous = raw[from];
    }
  }
  const deflated = zlibSync(deltas, { level: 2 });
  return deflated.length < raw.length ? deflated : raw;
}
