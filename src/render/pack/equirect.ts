import { luminance } from '../../maths/color.js';
import type { Panorama } from '../../scene/image.js';
import type { Arena } from '../engine/arena.js';
import type { Fields } from '../engine/struct.js';
import * as kernel from '../generated/layout.js';
import { writeCdf } from './cdf.js';
import type { Packing } from './packing.js';

/** The roughest levels are lobes of cos θ to the power 2^sharpness. */
const SHARPNESSES = [0, 1, 3, 5];
/** The smoother ones are a pyramid, up to this width. */
const MAX_PYRAMID_WIDTH = 256;
/** GGX has a long tail, so each level takes this share of the next rougher. */
const TAIL = 0.4;
/** A power of two. */
const BLURRED_WIDTH = 32;

/** The solid angle of one texel in row `y`. */
function solidAngle({ width, height }: Omit<Panorama, 'data'>, y: number): number {
  return ((Math.cos((Math.PI * y) / height) - Math.cos((Math.PI * (y + 1)) / height)) * 2 * Math.PI) / width;
}

/** Copies a panorama in at `width` × `height`: each texel is the mean of those that it covers, or the nearest. */
function resample(
  source: Panorama,
  width: number,
  height: number,
  home: Arena,
): Required<Pick<kernel.EquirectMap, 'texels' | 'width' | 'height'>> {
  const texels = home.allocate(width * height * 16);
  const target = home.heap.floats(texels, width * height * 4);
  const { data } = source;
  for (let y = 0; y < height; y++) {
    const top = Math.floor((y * source.height) / height);
    const bottom = Math.max(top + 1, Math.floor(((y + 1) * source.height) / height));
    for (let x = 0; x < width; x++) {
      const left = Math.floor((x * source.width) / width);
      const right = Math.max(left + 1, Math.floor(((x + 1) * source.width) / width));
      const share = 1 / ((bottom - top) * (right - left));
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let row = top; row < bottom; row++) {
        for (let at = (row * source.width + left) * 3; at < (row * source.width + right) * 3; at += 3) {
          red += data[at];
          green += data[at + 1];
          blue += data[at + 2];
        }
      }
      const at = (y * width + x) * 4;
      target[at] = red * share;
      target[at + 1] = green * share;
      target[at + 2] = blue * share;
      target[at + 3] = 0;
    }
  }
  return { texels, width, height };
}

/** Copies an environment map in, and prefilters it for each level of roughness. */
export function packEquirect(
  { pendingJobs }: Packing,
  image: Panorama,
  home: Arena,
): Pick<kernel.Environment, 'map' | 'levels' | 'lastLevel'> {
  const widths = SHARPNESSES.map(() => BLURRED_WIDTH);
  for (let width = BLURRED_WIDTH * 2; width < image.width && width <= MAX_PYRAMID_WIDTH; width *= 2) widths.push(width);
  const blanks = widths.map((width) => ({ texels: home.allocate(width * width * 8), width, height: width / 2 }));
  const levels = home.createArray(kernel.EquirectMap, [...blanks, resample(image, image.width, image.height, home)]);
  const levelAt = (level: number): number => levels + level * kernel.EquirectMap.size;
  const shrunk = (width: number): number =>
    home.create(kernel.EquirectMap, resample(image, width, width / 2, home)).address;
  const queue = (kind: number, level: number, fields: Fields<kernel.PrefilterJob>): void => {
    const job = home.create(kernel.PrefilterJob, { ...fields, target: levelAt(level) });
    pendingJobs.push({ kind, subject: job.address, count: blanks[level].height });
  };

  const last = widths.length;
  const small = shrunk(BLURRED_WIDTH);
  for (const [level, sharpness] of SHARPNESSES.entries())
    queue(kernel.JobKind.Prefilter, level, { source: small, sharpness });
  let source = image.width > MAX_PYRAMID_WIDTH * 2 ? shrunk(MAX_PYRAMID_WIDTH * 2) : levelAt(last);
  for (let level = last - 1; level >= SHARPNESSES.length; source = levelAt(level--))
    queue(kernel.JobKind.Resample, level, { source, share: 1 });
  for (let level = 1; level < last; level++)
    queue(kernel.JobKind.Resample, level, { source: levelAt(level - 1), share: TAIL });
  return { map: levelAt(last), levels, lastLevel: last };
}

/** The marginal and conditional cdfs by which `path` mode samples a map. */
export function packEquirectCdfs(
  image: Panorama,
  home: Arena,
): Pick<kernel.Environment, 'marginalCdf' | 'conditionalCdfs' | 'pdfPerLuminance'> {
  const { width, height, data } = image;
  const marginalCdf = home.allocate((height + 1) * 4);
  const conditionalCdfs = home.allocate(height * (width + 1) * 4);
  const weights = new Float64Array(width);
  const rowPowers = Float64Array.from({ length: height }, (_, y) => {
    for (let x = 0, at = y * width * 3; x < width; x++, at += 3)
      weights[x] = luminance(data[at], data[at + 1], data[at + 2]);
    return writeCdf(weights, home.heap.floats(conditionalCdfs + y * (width + 1) * 4, width + 1)) * solidAngle(image, y);
  });
  const power = writeCdf(rowPowers, home.heap.floats(marginalCdf, height + 1));
  return { marginalCdf, conditionalCdfs, pdfPerLuminance: power > 0 ? 1 / power : 0 };
}
