import * as z from 'zod/mini';
import { between, number, positive } from '../../check/numbers.js';
import { elevation, fov, zoom } from './camera.js';
import { materialChoiceSchema } from './material.js';
import { animationSchema, backgroundSchema, environmentSchema, imageSchema, renderSchema } from './settings.js';
import { axisName, either, flag } from './values.js';

/** Not strict: the options of `render` and the others extend these. */
export const viewOptionsSchema = z.object({
  ...imageSchema.shape,
  ...renderSchema.shape,
  /** A pixel's height over its width. */
  pixelAspect: z.optional(between(0.01, 100)),
  background: z.optional(backgroundSchema),
  /** For every part, in place of its own: a built-in material, a colour or a material. */
  material: z.optional(materialChoiceSchema),
  /** A map that lights the scene in place of the studio, from `loadEnvironment`. */
  environment: z.optional(environmentSchema),
  /** Counts from 0. Past the last frame, a loop repeats and any other animation holds still. */
  frame: z.optional(between(0, Number.MAX_SAFE_INTEGER)),
  fps: animationSchema.shape.fps,
  /** Spins everything but rooms once about the up axis. */
  turntable: z.optional(flag),
  /** The animation's length in seconds. With `turntable`, one whole turn takes this long. */
  duration: z.optional(between(0, 2_000_000)),
  up: z.optional(axisName),
  /** Degrees round the target, from the front to the right. An automatic camera is fitted at this angle. */
  azimuth: z.optional(number),
  /** Degrees above the target. An automatic camera is fitted at this angle. */
  elevation: z.optional(elevation),
  /** The vertical field of view in degrees. It gives an orthographic camera perspective. */
  fov: z.optional(fov),
  /** A view with no perspective: its height in scene units, or true to fit it to the objects. */
  orthographic: z.optional(either('true, false or a height', [flag, positive])),
  /** Magnifies the picture after the camera is fitted. */
  zoom: z.optional(zoom),
  /** Degrees by which to swing the camera round its target after it is fitted. */
  orbit: z.optional(z.strictObject({ azimuth: z.optional(number), elevation: z.optional(number) })),
  /** How far to slide the camera right and up after it is fitted, in heights of the picture at the target before `zoom`. */
  pan: z.optional(z.strictObject({ right: z.optional(number), up: z.optional(number) })),
});

export type CheckedView = z.output<typeof viewOptionsSchema>;
