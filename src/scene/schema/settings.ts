import * as z from 'zod/mini';
import { between, count } from '../../check/numbers.js';
import { matchName } from '../../check/suggest.js';
import { limitProblem, limits } from '../../limits.js';
import { parseCssColor } from '../color.js';
import type { Panorama } from '../image.js';
import { drawingShape } from './drawing.js';
import { choice, color, either, field, flag, pair, pixels, rule, tidied } from './values.js';

export const pixelsProblem = (width: number, height: number) =>
  limitProblem('imagePixels', width * height, `pixels in a ${width}×${height} picture`);

const side = count(1, limits.imageSide);

export const imageSchema = z
  .strictObject({
    width: field(side, 'In pixels. Default 800.'),
    height: field(side, 'In pixels. Default 600.'),
  })
  .check(rule(({ width = 1, height = 1 }) => pixelsProblem(width, height)));

export const animationSchema = z.strictObject({
  frames: field(count(1, limits.frames), 'How many frames. Default 120 if anything moves.'),
  fps: field(between(0.01, 1000), 'Frames a second. Default 30.'),
  loop: field(flag, 'If true, the default, t stops one frame short of 1, so that a full turn repeats smoothly.'),
});

export const renderSchema = z.strictObject({
  mode: field(choice(['classic', 'path', 'depth', 'normals']), 'Default "classic".'),
  samples: field(count(1, limits.samples), 'The most rays that a pixel may take. Default 16, or 64 in "path" mode.'),
  bounces: field(count(0, limits.bounces), 'Reflections after the first hit. Default 8.'),
  seed: field(count(0, 2 ** 32 - 1), 'Picks the random numbers. Default 0.'),
  toneMap: field(choice(['neutral', 'none']), 'How bright light is fitted to the screen. Default "neutral".'),
  exposure: field(between(-64, 64), 'In stops: each one doubles the light. Default 0.'),
  shadows: field(flag, 'Shadows in "classic" mode. Default true.'),
  occlusion: field(flag, 'Darkens creases in "classic" mode. Default: on, unless the scene has its own lights.'),
  ground: field(flag, 'An unseen floor under the objects, which shows their shadow.'),
  depthRange: field(
    pair.check(rule(([near, far]) => near >= far && 'is [near, far], and near must be the smaller.')),
    'The distances [near, far] that "depth" mode shows as white and black. Default: those of the objects.',
  ),
  denoise: field(flag, 'Smooths the noise of "path" mode. Default true.'),
  ...drawingShape,
});

/** In the order that the player steps through them. Each is drawn by a file in backends/glyphs. */
export const glyphStyleNames = ['shape', 'ramp', 'blocks', 'braille', 'pixels'] as const;
export type GlyphStyleName = (typeof glyphStyleNames)[number];

export const asciiSchema = z.strictObject({
  glyphs: field(choice(glyphStyleNames), 'The style. Default "shape".'),
  ramp: field(z.string().check(z.minLength(1)), 'The characters of the "ramp" style, from dark to bright.'),
  columns: field(side, "Default: the terminal's."),
  rows: field(side, "Default: the terminal's."),
  tint: field(color, 'One colour for every character.'),
  invert: field(flag, 'For dark text on a light terminal.'),
});

export const environmentSchema = pixels<Panorama>(3);

const backgroundNames = ['transparent', 'environment'] as const;

function backgroundName(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return parseCssColor(value)?.alpha === 0 ? 'transparent' : (matchName(value, backgroundNames) ?? value);
}

export const backgroundSchema = tidied(
  backgroundName,
  either(`a colour, "transparent" or "environment"`, [z.enum(backgroundNames), color]),
);
