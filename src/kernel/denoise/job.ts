import { Render } from '../film/render';
import { FilmScratch } from '../film/scratch';
import { Features } from '../integrators/features';
import { newStructs } from '../maths/allocate';
import { Vec } from '../maths/vector';

export enum DenoiseStep {
  Demodulate,
  EstimateVariance,
  Smooth,
  Remodulate,
}

/** One step over the whole picture, from `source` to `target`. Between steps those hold lighting and its variance. */
@unmanaged
export class DenoiseJob {
  render: Render;
  step: DenoiseStep;
  /** How many the film holds. */
  samples: i32;
  /** Which round of the à-trous filter this is, from 0. */
  round: i32;
  /** The film's features, refined. */
  features: Features;
  source: usize;
  target: usize;
}

/** A pixel that takes part in an average. */
@unmanaged
export class Tap {
  lighting: Vec;
  tint: Vec;
  /** How it differs from the pixel in the middle: in its plane, and in its x, y and brightness. */
  plane: Vec;
  place: Vec;
  weight: f32;
}

export const TAP_RADIUS = 2;

@unmanaged
export class DenoiseScratch extends FilmScratch {
  taps: Tap = newStructs<Tap>((TAP_RADIUS * 2 + 1) ** 2);
}
