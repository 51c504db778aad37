import { nth, read, write } from '../maths/memory';
import { add, mul, Vec, withW, wOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { Guides, tintOf } from './guides';
import { estimateNoise, separateLighting } from './lighting';
import { sharpenGuides } from './sharpen';
import { smoothLighting } from './smooth';

// A pixel's colour is what is seen plus albedo × lighting. Nearly all the noise is in the lighting, and nearly all the
// detail in the rest. So the denoiser takes the pixel apart, smooths only the lighting, and puts it together again.
// It only reads the film, which can go on to take more samples.

export enum DenoiseStep {
  Separate,
  EstimateNoise,
  Smooth,
  Combine,
}

/** One step over the whole picture, from `source` to `target`. Between steps those hold lighting and its variance. */
@unmanaged
export class DenoiseJob {
  stage: Stage;
  step: DenoiseStep;
  /** How many the film holds. */
  samples: i32;
  /** Which round of smoothing this is, from 0. */
  round: i32;
  /** The film's guides, made sharper. */
  guides: Guides;
  source: usize;
  target: usize;
}

/** Threads claim pixels in runs of this many. */
export const RUN_PIXELS = 256;

export function denoiseRun(job: DenoiseJob, run: i32, thread: Thread): void {
  const film = job.stage.film;
  const end = min((run + 1) * RUN_PIXELS, film.width * film.height);
  for (let pixel = run * RUN_PIXELS; pixel < end; pixel++) {
    write<Vec>(job.target, pixel, denoisePixel(job, pixel % film.width, pixel / film.width, pixel, thread));
  }
}

function denoisePixel(job: DenoiseJob, x: i32, y: i32, pixel: i32, thread: Thread): Vec {
  if (job.step === DenoiseStep.Smooth) return smoothLighting(job, x, y, thread);
  if (job.step === DenoiseStep.EstimateNoise) return estimateNoise(job, x, y);
  if (job.step === DenoiseStep.Combine) return combine(job, pixel);
  sharpenGuides(job, x, y, thread);
  return separateLighting(job, pixel);
}

function combine(job: DenoiseJob, pixel: i32): Vec {
  const film = job.stage.film;
  const guides = nth(job.guides, pixel);
  // Over a transparent background, highlights on glass add coverage of their own.
  const highlights = wOf(read<Vec>(film.light, pixel)) - wOf(nth(film.guides, pixel).seen);
  return add(guides.seen, withW(mul(read<Vec>(job.source, pixel), tintOf(guides)), highlights));
}
