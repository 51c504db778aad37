import type { Platform } from '../render/platform.js';
import { pause } from '../slices.js';
import { helperSource } from './generated/helper.js';
import { startWorker } from './start-worker.js';

/** Threads, for a page or a worker. Only where it is cross-origin isolated may one hand its memory to another. */
export const threads: Platform = {
  cores: navigator.hardwareConcurrency,
  sharesMemory: globalThis.crossOriginIsolated,
  startWorker({ onIdle, onFailure }) {
    const worker = startWorker(helperSource, 'meshray helper', onFailure);
    worker.onmessage = onIdle;
    return {
      send: (order) => worker.postMessage(order),
      setBusy: () => {},
      // A browser doesn't say when a worker has ended.
      stop: () => new Promise((resolve) => setTimeout(resolve, 250, worker.terminate())),
    };
  },
  pause,
};
