import type { LoaderHost } from '../loader/host.js';
import { locateOcct } from './occt.js';
import { startWorker } from './start-worker.js';

export const browserLoaders: LoaderHost = {
  cores: () => navigator.hardwareConcurrency,
  async start(onMessage, onFailure) {
    const { default: source } = await import('../loader/generated/embedded/loader.js');
    const worker = startWorker(source, 'meshray loader', onFailure);
    worker.onmessage = ({ data }) => onMessage(data);
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      setBusy: () => {},
      terminate: () => worker.terminate(),
    };
  },
  locateOcct,
};
