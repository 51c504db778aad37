import type { Arena } from './engine/arena.js';
import type { Crew, Engine } from './engine/engine.js';
import * as kernel from './generated/layout.js';
import { PIXEL_BYTES } from './pack/stage.js';

/** Each round of smoothing reaches twice as far as the last. */
const ROUNDS = 4;

/** About how long denoising takes, in passes of one sample. A ray that only finds guides is about a tenth of a path. */
export function denoisingCost(samples: number): number {
  const guides = Math.min(samples * kernel.GUIDES_PER_SAMPLE, kernel.ENOUGH_GUIDES);
  return 2 + Math.max(0, guides - samples) / 10;
}

/** Gives the address of a denoised copy of the film's light, which lasts as long as `arena`. */
export async function denoise(
  engine: Engine,
  arena: Arena,
  stage: kernel.Stage,
  samples: number,
  crew: Crew,
): Promise<number> {
  const { width, height } = new kernel.Film(engine.heap, stage.film);
  const pixels = width * height;
  const job = arena.create(kernel.DenoiseJob, {
    stage: stage.address,
    samples,
    guides: arena.allocate(pixels * kernel.Guides.size),
    source: arena.allocate(pixels * PIXEL_BYTES),
    target: arena.allocate(pixels * PIXEL_BYTES),
  });
  const count = Math.ceil(pixels / kernel.RUN_PIXELS);
  async function run(step: number, round = 0): Promise<void> {
    Object.assign(job, { step, round, source: job.target, target: job.source });
    await engine.run({ kind: kernel.JobKind.Denoise, subject: job.address, count }, crew);
  }
  await run(kernel.DenoiseStep.Separate);
  await run(kernel.DenoiseStep.EstimateNoise);
  for (let round = 0; round < ROUNDS; round++) await run(kernel.DenoiseStep.Smooth, round);
  await run(kernel.DenoiseStep.Combine);
  return job.target;
}
