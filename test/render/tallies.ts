import { afterEach, expect } from 'vitest';
import { render } from '../../src/node/index.js';
import { startEngine } from '../../src/render/engine/engine.js';
import { holdEngine } from '../../src/render/engine/idle.js';
import { Thread } from '../../src/render/generated/layout.js';

holdEngine();
const engine = await startEngine();
const workers = () => [...engine.pool.members].map(({ thread }) => new Thread(engine.heap, thread));
const total = (threads, key) => threads.reduce((sum, thread) => sum + thread[key], 0);

/** How many samples the kernel has found to be NaN or infinite, and made 0, since this was last called. */
export function takeScrubbedSamples() {
  const threads = [new Thread(engine.heap, engine.scratch), ...workers()];
  const count = total(threads, 'scrubbedSamples');
  for (const thread of threads) thread.scrubbedSamples = 0;
  return count;
}

// No picture shows a NaN, since the film scrubs them. So every test that imports this counts them.
afterEach(() => expect(takeScrubbedSamples(), 'samples that were not finite').toBe(0));

/** Renders until a worker has taken part. A quick render may finish before one has started. */
export async function renderWithWorkers(makeScene, options) {
  for (let attempt = 0; attempt < 200; attempt++) {
    const before = total(workers(), 'tilesDone');
    const frame = await render(makeScene(), options);
    if (total(workers(), 'tilesDone') > before) return frame;
  }
  throw new Error('no worker ever took a tile');
}
