import { vec3 } from 'gl-matrix';
import { getHalfToFloatLut } from 'hdrify/dist/exr/halfFloat.js';
import { quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import type { Panorama } from '../../scene/image.js';
import { viewOf } from '../bytes.js';
import { maxRadiance } from '../hdr.js';
import { compressions, mixesPizTypes } from './compressions.js';
import { type Chunk, FLOAT, findChunks, HALF, type Header, readHeader } from './header.js';
import { toSrgbPrimaries } from './primaries.js';

/** Decodes an OpenEXR picture of scan lines or tiles. Every chunk is found in the file before room is made for the pixels. */
export async function decodeExr(bytes: Uint8Array, name: string): Promise<Panorama> {
  const damaged = (cause: unknown) =>
    new MeshrayError(`${name}: the picture is damaged or cut short. Download or save it again`, { cause });
  let header: Header;
  let chunks: Chunk[];
  try {
    header = readHeader(bytes, name);
    chunks = findChunks(bytes, header, compressionOf(header, name).lines);
  } catch (error) {
    throw error instanceof RangeError ? damaged(error) : error;
  }
  const { width, height, channels, pixelSize } = header;
  const colors = colorChannels(header, name);
  const { decompress } = compressionOf(header, name);
  const picture = { width, height, data: new Float32Array(width * height * 3) };
  for (const chunk of chunks) {
    const size = chunk.width * chunk.height * pixelSize;
    let raw = chunk.data;
    try {
      // A chunk that compression wouldn't shrink is stored as it is.
      if (raw.length < size) raw = await decompress(chunk, size, channels);
    } catch (error) {
      throw damaged(error);
    }
    if (raw.length !== size) throw damaged(undefined);
    for (const [slot, channel] of colors.entries())
      copyChannel(raw, chunk, header, channel, picture.data.subarray(slot));
  }
  toRadiance(picture.data, toSrgbPrimaries(header.chromaticities));
  return picture;
}

function compressionOf({ compression, channels }: Header, name: string) {
  const found = compressions[compression];
  if (mixesPizTypes(found?.name, channels)) {
    throw new MeshrayError(
      `${name}: PIZ with channels of different types is not read. Save it with ZIP, or as RGB alone`,
    );
  }
  if (found) return found;
  const known = compressions.map((row) => row.name).join(', ');
  throw new MeshrayError(`${name}: its compression, number ${compression}, is not read. Save it with one of ${known}`);
}

/** The indices of the channels that give red, green and blue. */
function colorChannels({ channels }: Header, name: string): number[] {
  const names = channels.map((channel) => channel.name);
  for (const wanted of ['RGB', 'YYY']) {
    const found = [...wanted].map((letter) => names.indexOf(letter));
    if (!found.includes(-1)) return found;
  }
  throw new MeshrayError(
    `${name}: it has no channels named R, G and B, or Y. It has ${names.slice(0, 8).map(quote).join(', ') || 'none'}`,
  );
}

/** Writes one channel of a chunk to every third float of `target`. */
function copyChannel(raw: Uint8Array, chunk: Chunk, header: Header, channel: number, target: Float32Array): void {
  const view = viewOf(raw);
  const halves = getHalfToFloatLut();
  const { pixelType, size } = header.channels[channel];
  const before = header.channels.slice(0, channel).reduce((sum, earlier) => sum + earlier.size, 0);
  for (let line = 0; line < chunk.height; line++) {
    let from = (line * header.pixelSize + before) * chunk.width;
    let to = 3 * ((chunk.y + line) * header.width + chunk.x);
    for (let x = 0; x < chunk.width; x++, from += size, to += 3) {
      if (pixelType === HALF) target[to] = halves[view.getUint16(from, true)];
      else target[to] = pixelType === FLOAT ? view.getFloat32(from, true) : view.getUint32(from, true);
    }
  }
}

/** The brightest half float. A sun too bright for one is stored as infinity. */
const MAX_HALF = 65_504;

/** Leaves only light that can be: finite, and not negative. */
function toRadiance(data: Float32Array, primaries?: number[]): void {
  for (let at = 0; at < data.length; at++) data[at] = clamp(data[at]);
  if (!primaries) return;
  const color = [0, 0, 0];
  for (let at = 0; at < data.length; at += 3) {
    vec3.transformMat3(color, vec3.set(color, data[at], data[at + 1], data[at + 2]), primaries);
    for (let channel = 0; channel < 3; channel++) data[at + channel] = clamp(color[channel]);
  }
}

const clamp = (value: number): number => (value === Infinity ? MAX_HALF : value > 0 ? Math.min(value, maxRadiance) : 0);
