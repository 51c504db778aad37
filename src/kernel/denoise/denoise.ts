import { tintOf } from '../integrators/features';
import { nth, read, write } from '../maths/memory';
import { add, mul, Vec, withW, wOf } from '../maths/vector';
import { aTrous } from './a-trous';
import { DenoiseJob, DenoiseScratch, DenoiseStep } from './job';
import { refineFeatures } from './refine-features';
import { demodulate, estimateVariance } from './variance';

// A pixel's colour is what is seen plus albedo × lighting. Nearly all the noise is in the lighting, and nearly all the
// detail in the rest. So the denoiser demodulates the pixel, filters only the lighting, and remodulates it.
// It only reads the film, which can go on to take more samples.

/** Threads claim pixels in runs of this many. */
export const RUN_PIXELS = 256;

export function denoiseRun(job: DenoiseJob, run: i32, scratch: DenoiseScratch): void {
  const film = job.render.film;
  const end = min((run + 1) * RUN_PIXELS, film.width * film.height);
  for (let pixel = run * RUN_PIXELS; pixel < end; pixel++) {
    write<Vec>(job.target, pixel, denoisePixel(job, pixel % film.width, pixel / film.width, pixel, scratch));
  }
}

function denoisePixel(job: DenoiseJob, x: i32, y: i32, pixel: i32, scratch: DenoiseScratch): Vec {
  if (job.step === DenoiseStep.Smooth) return aTrous(job, x, y, scratch);
  if (job.step === DenoiseStep.EstimateVariance) return estimateVariance(job, x, y);
  if (job.step === DenoiseStep.Remodulate) return remodulate(job, pixel);
  refineFeatures(job, x, y, scratch);
  return demodulate(job, pixel);
}

function remodulate(job: DenoiseJob, pixel: i32): Vec {
  const film = job.render.film;
  const features = nth(job.features, pixel);
  // Over a transparent background, highlights on glass add coverage of their own.
  const highlights = wOf(read<Vec>(film.light, pixel)) - wOf(nth(film.features, pixel).seen);
  return add(features.seen, withW(mul(read<Vec>(job.source, pixel), tintOf(features)), highlights));
}
