import type { RenderOptions } from '../../render/render.js';
import type { AsciiSettings } from '../ascii-options.js';
import { packColor } from '../cells/palette.js';
import { GifPalette } from '../gif/gif-palette.js';
import type { Picture } from '../png.js';
import { encodeSixel } from './encode-sixel.js';
import { sixelSize } from './sampling.js';
import type { SceneAnalysis } from './scene-analysis.js';

const PROBE = { width: 128, height: 96 };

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
  { background, signal }: RenderOptions,
): Promise<string> {
  const { sixel, invert } = settings;
  const paper = sixel.background ? packColor(...sixel.background) : invert ? 0xffffff : 0;
  const size = Math.min(256, sixel.colors ?? 256);
  const key = JSON.stringify([paper, size]);
  const last = palettes.get(analysis);
  let palette = last?.key === key ? last.palette : undefined;
  if (!palette) {
    // The viewer may orbit to the far side.
    const sides = [0, 180].map((azimuth) => ({ ...PROBE, background, signal, orbit: { azimuth } }));
    const probes = [...(await analysis.probes(sides[0])), ...(await analysis.probes(sides[1]))];
    palette = new GifPalette(
      probes.map((probe) => flatten(probe, paper)),
      size,
    );
    palettes.set(analysis, { key, palette });
  }

  const { width, height } = picture;
  const indices = palette.index(flatten(picture, paper), true);
  return encodeSixel(
    { width, height, indices, colors: palette.colors },
    sixelSize(settings, analysis.hasBounces).scale,
  );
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
