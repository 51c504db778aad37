import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { usePlatform } from '../render/platform.js';
import { useRenderer } from '../render/render.js';
import { localRenderer } from '../render/renderer.js';
import { workerSource } from './generated/worker.js';

useRenderer(localRenderer);
usePlatform({
  cores: availableParallelism(),
  sharesMemory: true,
  startWorker({ onIdle, onFailure }) {
    // The parent's flags, such as loaders and --input-type, would only slow or break the worker.
    const worker = new Worker(workerSource, { eval: true, execArgv: [], env: {} });
    worker.on('message', onIdle);
    worker.on('error', (error) => onFailure(error.message));
    worker.on('exit', (code) => onFailure(`it exited with code ${code}`));
    return {
      send: (order) => worker.postMessage(order),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  },
  pause: () => new Promise((resolve) => setImmediate(resolve)),
  decodeBase64: (text) => Buffer.from(text, 'base64'),
});
