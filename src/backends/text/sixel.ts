import type { RenderOptions } from '../../render/render.js';
import type { AsciiSettings } from '../ascii-options.js';
import { packColor } from '../cells/palette.js';
import { GifPalette } from '../gif-palette.js';
import type { Picture } from '../png.js';
import { encodeSixel } from './encode-sixel.js';
import { sixelSize } from './sampling.js';
import type { SceneAnalysis } from './scene-analysis.js';

/** Antialiased, since the colours of edges need their places in the palette too. */
const PROBE = { width: 128, height: 96, samples: 4 };

/** The last palette of each scene. It outlasts a renderer, which the player replaces at every move. */
const palettes = new WeakMap<SceneAnalysis, { key: string; palette: GifPalette }>();

/**
 * The escape codes that show a picture as Sixel at the cursor. It is opaque, so that it covers the frame before, and has an
 * ordered dither over one palette for the whole animation, so that colours don't flicker.
 */
export async function sixelImage(
  picture: Picture,
  analysis: SceneAnalysis,
  settings: AsciiSettings,
  options: RenderOptions,
): Promise<string> {
  const { width, height } = flatten(picture, paperOf(settings));
  let palette = await sixelPalette(analysis, settings, options);
  // A script or a close view may bring colours that no probe saw. A small palette never suits, and is kept.
  if (registersOf(settings) === 256 && !palette.suits(picture)) palette = new GifPalette([picture]);
  const { scale } = sixelSize(settings, analysis.hasBounces);
  return encodeSixel({ width, height, indices: palette.index(picture, true), colors: palette.colors }, scale);
}

/** Made on the first call. */
export async function sixelPalette(
  analysis: SceneAnalysis,
  settings: AsciiSettings,
  { background, signal }: RenderOptions,
): Promise<GifPalette> {
  const [paper, size] = [paperOf(settings), registersOf(settings)];
  const key = `${paper} ${size}`;
  const last = palettes.get(analysis);
  if (last?.key === key) return last.palette;
  const probes: Picture[] = [];
  // The viewer may orbit to the far side.
  for (const azimuth of [0, 180]) {
    const frames = await analysis.probes({ ...PROBE, background, signal, orbit: { azimuth } });
    probes.push(...frames.map((frame) => flatten(frame, paper)));
  }
  const palette = new GifPalette(probes, size);
  palettes.set(analysis, { key, palette });
  return palette;
}

function paperOf({ sixel, invert }: AsciiSettings): number {
  return sixel.background ? packColor(...sixel.background) : invert ? 0xffffff : 0;
}

function registersOf({ sixel }: AsciiSettings): number {
  return Math.min(256, sixel.colors ?? 256);
}

/** Lays a picture over 0xRRGGBB, in place. */
function flatten(picture: Picture, paper: number): Picture {
  const { data } = picture;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / 255;
    if (alpha === 1) continue;
    for (let channel = 0; channel < 3; channel++) {
      data[at + channel] = data[at + channel] * alpha + ((paper >> (16 - 8 * channel)) & 255) * (1 - alpha) + 0.5;
    }
    data[at + 3] = 255;
  }
  return picture;
}
