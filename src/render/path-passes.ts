import { denoisingCost } from './denoise.js';
import type { Frame } from './frame.js';
import { PassKind } from './generated/layout.js';
import { recordsCenters } from './pack/render.js';
import type { Passes } from './passes.js';

/** Samples are added in passes of about this many milliseconds, between which the render can stop. */
const PASS_TIME = 200;
/** Between two frames on the way, sampling goes on for at least this many times as long as making the first took. */
const SAMPLING_PER_FRAME = 2;

/** Adds samples to every pixel, in passes whose size changes the time that they take but never the result. */
export async function* tracePaths(passes: Passes, started: number): AsyncGenerator<Frame> {
  const { settings } = passes.shot;
  const { timeLimit = Number.POSITIVE_INFINITY, finish, isProgressive, onProgress } = passes.options;
  /** The work of a whole picture, in samples. */
  const costOf = (samples: number): number => samples + (settings.denoise ? denoisingCost(samples) : 0);
  const elapsed = (): number => performance.now() - started;
  let progress = 0;
  let nextFrameAt = 0;
  let done = 0;

  if (recordsCenters(passes.shot)) await passes.runPass({ kind: PassKind.Centers }, 4, 0, 0);
  // One sample alone is the pixel's centre, so it can't be the start of a longer run.
  for (let count = Math.min(2, settings.samples); count > 0 && !(done && finish?.aborted);) {
    if (isProgressive && done && elapsed() >= nextFrameAt) {
      const before = elapsed();
      const frame = await passes.resolve(done);
      const resolveTime = elapsed() - before;
      yield frame;
      if (finish?.aborted) break;
      nextFrameAt = elapsed() + resolveTime * SAMPLING_PER_FRAME;
    }
    const passStart = elapsed();
    const from = progress;
    progress = Math.min(1, Math.max((done + count) / costOf(settings.samples), passStart / (timeLimit * 1000)));
    await passes.addPaths(done, count, from, progress);
    done += count;
    const timePerSample = Math.max(elapsed() - passStart, 0.001) / count;
    const affordable = done + (timeLimit * 1000 - elapsed()) / timePerSample;
    count = Math.min(Math.ceil(PASS_TIME / timePerSample), done, settings.samples - done);
    while (count > 0 && costOf(done + count) > affordable) count >>= 1;
  }
  const frame = await passes.resolve(done);
  onProgress?.(1);
  yield frame;
}
