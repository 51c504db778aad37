import { expect } from 'vitest';
import { plane, render } from '../../src/node/index.js';
import './tallies.js';

/** The sRGB byte for a linear value, by IEC 61966-2-1. */
export const toByte = (linear) =>
  Math.round(255 * (linear <= 0.0031308 ? linear * 12.92 : 1.055 * Math.min(linear, 1) ** (1 / 2.4) - 0.055));

export const matte = (color = [1, 1, 1]) => ({ color, specular: 0 });
export const glowing = (color) => ({ color: [0, 0, 0], specular: 0, emission: color });

export function pixelAt({ width, data }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

/** The linear colour along the camera's axis, with no tone mapping. */
export async function lightAtCentre(scene, options = {}) {
  const { linear } = await render(scene, {
    width: 1,
    height: 1,
    samples: 1,
    toneMap: 'none',
    linear: true,
    ...options,
  });
  return [...linear.subarray(0, 3)];
}

/** The share of pixels in which two frames differ by more than `tolerance` in any channel. */
export function shareDiffering(a, b, tolerance) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2, 3].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > tolerance)) count++;
  }
  return count / (a.width * a.height);
}

/** Matches each channel to within half a unit of the last of these decimal places. */
export const near = (color, digits = 4) =>
  (Array.isArray(color) ? color : [color, color, color]).map((value) => expect.closeTo(value, digits));

/** The mean linear colour of a tiny patch round the camera's axis. In `path` mode it takes enough samples for two digits. */
export async function meanLight(scene, mode, options = {}) {
  const settings = { width: 4, height: 4, zoom: 1000, samples: mode === 'path' ? 512 : 16, denoise: false };
  const { linear } = await render(scene, { ...settings, mode, toneMap: 'none', linear: true, ...options });
  return [0, 1, 2].map(
    (channel) => linear.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) / (linear.length / 4),
  );
}

export const modes = ['classic', 'path'];

/** A square that faces +z. */
export const card = (size = 2, z = 0) => plane({ size }).rotate(90, 'x').translate([0, 0, z]);

/** An image of one row, from RGBA bytes. */
export const strip = (...texels) => ({ width: texels.length, height: 1, data: Uint8Array.from(texels.flat()) });
