import { availableParallelism } from 'node:os';
import { setAddressLimit } from '../memory.js';
import { usePlatform } from '../render/platform.js';
import { useRenderer } from '../render/render.js';
import { localRenderer } from '../render/renderer.js';
import { workerSource } from './generated/worker.js';
import { findAddressLimit } from './machine.js';
import { startThread } from './start-thread.js';

setAddressLimit(findAddressLimit());
useRenderer(localRenderer);
usePlatform({
  cores: availableParallelism(),
  sharesMemory: true,
  startWorker({ onIdle, onFailure }) {
    const worker = startThread(workerSource);
    worker.on('message', onIdle);
    worker.on('error', (error) => onFailure(error.message));
    worker.on('exit', (code) => onFailure(`it exited with code ${code}`));
    return {
      send: (order) => worker.postMessage(order),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      stop: () => worker.terminate(),
    };
  },
  pause: () => new Promise((resolve) => setImmediate(resolve)),
});
