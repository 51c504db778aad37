import { render } from '../../src/node/index.js';

/** A small path-traced picture's linear light, with nothing done to it. */
export async function lightOf(scene, options = {}) {
  const settings = { mode: 'path', width: 16, height: 16, denoise: false, toneMap: 'none', linear: true, threads: 1 };
  return (await render(scene, { ...settings, ...options })).linear;
}

/** The mean of one channel, by default green. */
export function meanOf(linear, channel = 1) {
  let sum = 0;
  for (let at = channel; at < linear.length; at += 4) sum += linear[at];
  return sum / (linear.length / 4);
}

/** The root mean square difference in green. */
export function errorOf(linear, reference) {
  return Math.sqrt(meanOf(linear.map((value, at) => (value - reference[at]) ** 2)));
}

/** A panorama of greys, from a function of the direction's height and of the column's share of the width. */
export function panorama(lightAt, width = 32, height = 16) {
  const data = Float32Array.from({ length: width * height * 3 }, (_, at) => {
    const texel = Math.floor(at / 3);
    return lightAt(Math.cos((Math.PI * (Math.floor(texel / width) + 0.5)) / height), (texel % width) / width);
  });
  return { width, height, data };
}

/** Looks at a tiny patch of the floor round the origin. */
export const atOrigin = { position: [0, 0.2, 0.3], target: [0, 0, 0], fov: 0.1 };
