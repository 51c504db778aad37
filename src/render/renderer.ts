import { inSlices } from '../slices.js';
import { Arena } from './engine/arena.js';
import { startEngine } from './engine/engine.js';
import { holdEngine } from './engine/idle.js';
import type { Frame } from './frame.js';
import { measureBounds } from './pack/normalize.js';
import { packRender, type Shot, spaceOf } from './pack/render.js';
import { Passes, type ShotOptions } from './passes.js';
import { tracePaths } from './path-passes.js';
import { platform } from './platform.js';

/** What turns shots into frames. A web page's passes each call on to a worker. */
export interface Renderer {
  run(shot: Shot, options: ShotOptions): AsyncGenerator<Frame>;
  /** If starting fails, the first render reports it. */
  warmUp(threads: number): void;
  /** Gives the function that lets go. */
  keepWarm(): () => void;
}

/** Makes one picture: packs its scene, runs the kernel's passes over the film, and resolves it. */
async function* run(shot: Shot, options: ShotOptions): AsyncGenerator<Frame> {
  const started = performance.now();
  const space = spaceOf(shot, await inSlices(measureBounds(shot.instances), options.signal));
  const engine = await startEngine();
  const arena = new Arena(engine.heap);
  let release = (): void => {};
  try {
    const render = await engine.cache.lease((lease) => {
      release = lease.release;
      return packRender({ engine, arena, lease, space, pendingJobs: [] }, shot, options);
    }, options.signal);
    const passes = new Passes(engine, arena, shot, render, options);
    if (shot.settings.mode === 'path') yield* tracePaths(passes, started);
    else yield await passes.sampleAdaptively();
  } finally {
    arena.free();
    release();
  }
}

/** Renders on the calling thread and its pool. */
export const localRenderer: Renderer = {
  async *run(shot, options) {
    const letGo = holdEngine();
    try {
      yield* run(shot, options);
    } finally {
      letGo();
    }
  },
  keepWarm: holdEngine,
  warmUp(threads) {
    startEngine()
      .then((engine) => engine.pool.grow(platform().sharesMemory ? threads - 1 : 0))
      .catch(() => {});
  },
};
