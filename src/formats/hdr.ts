import { MeshrayError } from '../error.js';
import type { Panorama } from '../scene/image.js';
import { hasText } from './bytes.js';
import { checkImageSize } from './image.js';

/**
 * Decodes a Radiance `.hdr` picture. `name` is for messages.
 *
 * @example
 * const image = decodeHdr(await readFile('sky.hdr'), 'sky.hdr');
 * scene.lights = [{ type: 'environment', image }];
 */
export function decodeHdr(bytes: Uint8Array, name = 'image'): Panorama {
  const { width, height, outer, inner, gains, start } = readHeader(bytes, name);
  const rows = new RowReader(bytes, start, inner.length, name);
  if (bytes.length - start < 4 * outer.length) rows.fail('is cut short', bytes.length);

  const scales = Float64Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (exponent - 136));
  const data = new Float32Array(width * height * 3);
  for (let line = 0; line < outer.length; line++) {
    const row = rows.next();
    let pixel = outer.first + line * outer.step + inner.first;
    for (let at = 0; at < row.length; at += 4, pixel += inner.step) {
      for (let channel = 0; channel < 3; channel++) {
        // Writers round down, so a byte stands for the middle of its range.
        const value = ((row[at + channel] + 0.5) * scales[row[at + 3]]) / gains[channel];
        data[3 * pixel + channel] = Math.min(value || 0, maxRadiance);
      }
    }
  }
  return { width, height, data };
}

/** Far above any sun, and low enough that sums of pixels stay finite in float32. */
export const maxRadiance = 1e20;

function readHeader(bytes: Uint8Array, name: string) {
  if (!hasText(bytes, '#?')) throw new MeshrayError(`${name}: not a Radiance .hdr picture. Convert it to one`);
  const text = new TextDecoder('latin1').decode(bytes.subarray(0, 65536));
  const size = /\n\r?\n([-+])([XY]) +(\d+) +([-+])(?!\2)([XY]) +(\d+) *\r?\n/.exec(text);
  if (!size) throw new MeshrayError(`${name}: the header must end with a size such as "-Y 512 +X 1024"`);
  const header = text.slice(0, size.index);
  if (/^FORMAT=\s*32-bit_rle_xyze/m.test(header)) {
    throw new MeshrayError(`${name}: its colours are XYZ. Save it as RGB (32-bit_rle_rgbe)`);
  }
  const [width, height] = ['X', 'Y'].map((axis) => Number(size[2] === axis ? size[3] : size[6]));
  checkImageSize(width, height, name);

  // Pixels may be stored along either axis, and either way. The file's y runs up the picture.
  const walk = (sign: string, axis: string) => {
    const [length, stride] = axis === 'X' ? [width, 1] : [height, width];
    const isBackward = sign === (axis === 'X' ? '-' : '+');
    return { length, first: isBackward ? (length - 1) * stride : 0, step: isBackward ? -stride : stride };
  };
  const [outer, inner] = [walk(size[1], size[2]), walk(size[4], size[5])];
  return { width, height, outer, inner, gains: readGains(header), start: size.index + size[0].length };
}

/** What red, green and blue have already been multiplied by: each EXPOSURE line has one factor, and COLORCORR three. */
function readGains(header: string): number[] {
  const gains = [1, 1, 1];
  for (const [, line] of header.matchAll(/^(?:EXPOSURE|COLORCORR)=(.*)/gm)) {
    const [red, green = red, blue = red] = line.trim().split(/\s+/).map(Number);
    for (const [channel, factor] of [red, green, blue].entries()) if (factor > 0) gains[channel] *= factor;
  }
  return gains;
}

/** Unpacks rows of red, green, blue and exponent bytes. */
class RowReader {
  private readonly row: Uint8Array;

  constructor(
    private readonly bytes: Uint8Array,
    private at: number,
    private readonly width: number,
    private readonly name: string,
  ) {
    this.row = new Uint8Array(4 * width);
  }

  next(): Uint8Array {
    const { bytes, at, width } = this;
    if (width >= 8 && bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128) this.readChannelRuns();
    else this.readPixels();
    return this.row;
  }

  fail(problem: string, at = this.at): never {
    throw new MeshrayError(`${this.name}: the picture ${problem} at byte ${at}`);
  }

  private readChannelRuns(): void {
    this.at += 2;
    if (this.byte() * 256 + this.byte() !== this.width) this.fail('has a row of the wrong length');
    for (let channel = 0; channel < 4; channel++) {
      for (let x = 0; x < this.width;) {
        const code = this.byte();
        const repeats = code > 128;
        const end = x + (repeats ? code - 128 : code);
        if (end > this.width) this.fail('has a run that overflows its row');
        const value = repeats ? this.byte() : 0;
        for (; x < end; x++) this.row[4 * x + channel] = repeats ? value : this.byte();
      }
    }
  }

  /** The older encoding: whole pixels, where (1, 1, 1, n) repeats the last one. */
  private readPixels(): void {
    const { row } = this;
    for (let x = 0, weight = 1; x < row.length;) {
      for (let channel = 0; channel < 4; channel++) row[x + channel] = this.byte();
      if (x > 0 && row[x] === 1 && row[x + 1] === 1 && row[x + 2] === 1) {
        const end = x + 4 * row[x + 3] * weight;
        if (!(end <= row.length)) this.fail('has a run that overflows its row');
        for (; x < end; x++) row[x] = row[x - 4];
        weight *= 256;
      } else {
        x += 4;
        weight = 1;
      }
    }
  }

  private byte(): number {
    if (this.at >= this.bytes.length) this.fail('is cut short');
    return this.bytes[this.at++];
  }
}
