import { availableParallelism } from 'node:os';
import { messageOf } from '../error.js';
import { setAddressLimit } from '../memory.js';
import { usePlatform } from '../render/platform.js';
import { useRenderer } from '../render/render.js';
import { localRenderer } from '../render/renderer.js';
import { workerSource } from './generated/worker.js';
import { findAddressLimit } from './machine.js';
import { startThread } from './start-thread.js';

const limit = findAddressLimit();
setAddressLimit(limit);
// A codec's memory would otherwise reserve all that is left, and the next allocation would end the process.
if (limit)
  process
    .getBuiltinModule('node:v8')
    .setFlagsFromString(`--wasm-max-mem-pages=${Math.min(Math.floor(limit.share / 2 ** 16), 2 ** 16)}`);
useRenderer(localRenderer);
usePlatform({
  cores: availableParallelism(),
  sharesMemory: true,
  startWorker({ onIdle, onFailure }) {
    const worker = startThread(workerSource);
    worker.on('message', onIdle);
    worker.on('error', (error) => onFailure(messageOf(error)));
    worker.on('exit', (code) => onFailure(`it exited with code ${code}`));
    return {
      send: (order) => worker.postMessage(order),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      stop: () => worker.terminate(),
    };
  },
  pause: () => new Promise((resolve) => setImmediate(resolve)),
});
