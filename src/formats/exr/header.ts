// The header and the table of chunks, as in "OpenEXR File Layout".
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { viewOf } from '../bytes.js';
import { checkImageSize } from '../image.js';

export const [UINT, HALF, FLOAT] = [0, 1, 2];

export interface Channel {
  name: string;
  pixelType: number;
  pLinear: number;
  /** The bytes of one value. */
  size: number;
}

export interface Header {
  channels: Channel[];
  /** The bytes of one pixel. */
  pixelSize: number;
  compression: number;
  /** The data window: where the pixels are. */
  left: number;
  top: number;
  width: number;
  height: number;
  tile?: { width: number; height: number };
  /** x and y of red, green, blue and white. */
  chromaticities?: number[];
  /** Where the table of chunks starts. */
  end: number;
}

/** A band of scan lines or a tile, and where it goes in the picture. */
export interface Chunk {
  x: number;
  y: number;
  width: number;
  height: number;
  data: Uint8Array;
}

const [TILED, DEEP, MULTIPART] = [0x200, 0x800, 0x1000];
const CUBE_MAP = 1;
const MAX_CHANNELS = 1024;
/** The largest picture in tiles of 32×32. Some compressions pay a fixed price for each chunk, however small. */
const MAX_CHUNKS = 65_536;

/** Reading past the end of `bytes` is a RangeError, here and in `findChunks`. */
export function readHeader(bytes: Uint8Array, name: string): Header {
  const refuse = (what: string): never => {
    throw new MeshrayError(`${name}: ${what}. Save it as a plain latitude-longitude RGB picture`);
  };
  const flags = viewOf(bytes).getUint32(4, true);
  if (flags & (DEEP | MULTIPART)) refuse(flags & DEEP ? 'it holds deep data' : 'it has several parts');
  const attributes = new Map<string, Uint8Array>();
  let at = 8;
  while (bytes[at] !== 0) {
    const key = textAt(bytes, at);
    at += key.length + 1;
    at += textAt(bytes, at).length + 1 + 4;
    const end = at + viewOf(bytes).getUint32(at - 4, true);
    attributes.set(key, bytes.subarray(at, end));
    at = end;
  }
  const required = (key: string) => attributes.get(key) ?? refuse(`its header has no "${key}"`);
  const words = (value: Uint8Array, count: number, get: 'getInt32' | 'getFloat32' = 'getInt32') =>
    Array.from({ length: count }, (_, index) => viewOf(value)[get](4 * index, true));

  if (attributes.get('envmap')?.[0] === CUBE_MAP) refuse('it is a cube map');
  const [left, top, right, bottom] = words(required('dataWindow'), 4);
  const [width, height] = [right - left + 1, bottom - top + 1];
  if (width < 1 || height < 1) refuse('it has no pixels');
  checkImageSize(width, height, name);
  const channels = readChannels(required('channels'), refuse);
  const pixelSize = channels.reduce((sum, { size }) => sum + size, 0);
  checkLimit('inflatedBytes', width * height * pixelSize, `bytes in the channels of ${name}`);

  const header: Header = {
    channels,
    pixelSize,
    compression: required('compression')[0],
    left,
    top,
    width,
    height,
    end: at + 1,
  };
  if (flags & TILED) {
    const [across, down] = words(required('tiles'), 2);
    const isUsable = across > 0 && down > 0 && Math.ceil(width / across) * Math.ceil(height / down) <= MAX_CHUNKS;
    header.tile = isUsable ? { width: across, height: down } : refuse('its tiles are too small');
  }
  const chromaticities = attributes.get('chromaticities');
  if (chromaticities) header.chromaticities = words(chromaticities, 8, 'getFloat32');
  return header;
}

/** Names end with a zero, and have at most 255 bytes. */
function textAt(bytes: Uint8Array, at: number): string {
  const length = bytes.subarray(at, at + 256).indexOf(0);
  if (length < 0) throw new RangeError('a name has no end');
  return String.fromCharCode(...bytes.subarray(at, at + length));
}

function readChannels(list: Uint8Array, refuse: (what: string) => never): Channel[] {
  const view = viewOf(list);
  const channels: Channel[] = [];
  for (let at = 0; list[at] !== 0; at += 16) {
    const name = textAt(list, at);
    at += name.length + 1;
    const [pixelType, , xSampling, ySampling] = [0, 4, 8, 12].map((offset) => view.getUint32(at + offset, true));
    if (pixelType > FLOAT) refuse('a channel has an unknown type');
    if (xSampling !== 1 || ySampling !== 1) refuse('its colours are subsampled');
    if (channels.length === MAX_CHANNELS) refuse(`it has over ${MAX_CHANNELS} channels`);
    channels.push({ name, pixelType, pLinear: list[at + 4], size: pixelType === HALF ? 2 : 4 });
  }
  return channels;
}

/** The chunks of the full-size picture, which come first in the table. `lines` is the height of a band. */
export function findChunks(bytes: Uint8Array, header: Header, lines: number): Chunk[] {
  const view = viewOf(bytes);
  const { tile, top } = header;
  const step = tile ?? { width: header.width, height: lines };
  const chunks: Chunk[] = [];
  for (let y = 0; y < header.height; y += step.height) {
    for (let x = 0; x < header.width; x += step.width) {
      const offset = Number(view.getBigUint64(header.end + 8 * chunks.length, true));
      // A chunk starts with its place: its first line, or its tile's column, row and levels.
      const place = tile ? [x / tile.width, y / tile.height, 0, 0] : [top + y];
      const start = offset + 4 * place.length + 4;
      const end = start + view.getUint32(start - 4, true);
      const isThere = place.every((value, index) => view.getInt32(offset + 4 * index, true) === value);
      if (!isThere || end > bytes.length) throw new RangeError('a chunk is not where the table says');
      const [width, height] = [Math.min(step.width, header.width - x), Math.min(step.height, header.height - y)];
      chunks.push({ x, y, width, height, data: bytes.subarray(start, end) });
    }
  }
  return chunks;
}
