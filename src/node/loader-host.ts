import { Worker } from 'node:worker_threads';
import type { LoaderHost } from '../loader/host.js';

export const startLoader: LoaderHost['start'] = async (onMessage, onFailure) => {
  const { loaderSource } = await import('./generated/loader.js');
  const worker = new Worker(loaderSource, { eval: true, execArgv: [], env: {} });
  worker.on('message', onMessage);
  worker.on('error', (error) => onFailure(error.message));
  worker.on('exit', (code) => onFailure(`it exited with code ${code}`));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
};
