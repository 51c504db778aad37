import { messageOf } from '../error.js';
import { useLoaderHost } from '../loader/host.js';
import { platform } from '../render/platform.js';
import { locateOcct } from './codecs.js';
import { startThread } from './start-thread.js';

useLoaderHost({
  cores: () => platform().cores,
  locateOcct,
  async start(onMessage, onFailure) {
    const worker = startThread((await import('./generated/loader.js')).loaderSource);
    worker.on('message', onMessage);
    worker.on('error', (error) => onFailure(messageOf(error)));
    worker.on('exit', (code) => onFailure(`it exited with code ${code}`));
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
});
