import type { Arena } from './engine/arena.js';
import type { Engine, RunOptions } from './engine/engine.js';
import * as kernel from './generated/layout.js';
import { PIXEL_BYTES } from './pack/render.js';

/** Each round of smoothing reaches twice as far as the last. */
const ROUNDS = 4;

/** About how long denoising takes, in passes of one sample. A ray that only finds features is about a tenth of a path. */
export function denoisingCost(samples: number): number {
  const features = Math.min(samples * kernel.FEATURES_PER_SAMPLE, kernel.MAX_FEATURE_SAMPLES);
  return 2 + Math.max(0, features - samples) / 10;
}

/** Gives the address of a denoised copy of the film's light, which lasts as long as `arena`. */
export async function denoise(
  engine: Engine,
  arena: Arena,
  render: kernel.Render,
  samples: number,
  runOptions: RunOptions,
): Promise<number> {
  const { width, height } = new kernel.Film(engine.heap, render.film);
  const pixels = width * height;
  const job = arena.create(kernel.DenoiseJob, {
    render: render.address,
    samples,
    features: arena.allocate(pixels * kernel.Features.size),
    source: arena.allocate(pixels * PIXEL_BYTES),
    target: arena.allocate(pixels * PIXEL_BYTES),
  });
  const count = Math.ceil(pixels / kernel.RUN_PIXELS);
  async function run(step: number, round = 0): Promise<void> {
    Object.assign(job, { step, round, source: job.target, target: job.source });
    await engine.run({ kind: kernel.JobKind.Denoise, subject: job.address, count }, runOptions);
  }
  await run(kernel.DenoiseStep.Demodulate);
  await run(kernel.DenoiseStep.EstimateVariance);
  for (let round = 0; round < ROUNDS; round++) await run(kernel.DenoiseStep.Smooth, round);
  await run(kernel.DenoiseStep.Remodulate);
  return job.target;
}
