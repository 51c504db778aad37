import { startEngine } from './engine/engine.js';
import { type ExposureOptions, expose } from './exposure.js';
import type { Frame } from './frame.js';
import type { Shot } from './pack/stage.js';
import { platform } from './platform.js';

/** What turns shots into frames. A web page's passes each call on to a worker. */
export interface Renderer {
  expose(shot: Shot, options: ExposureOptions): AsyncGenerator<Frame>;
  /** If starting fails, the first render reports it. */
  warmUp(threads: number): void;
}

/** Renders on the calling thread and its pool. */
export const localRenderer: Renderer = {
  expose,
  warmUp(threads) {
    startEngine()
      .then((engine) => engine.pool.grow(platform().sharesMemory ? threads - 1 : 0))
      .catch(() => {});
  },
};
