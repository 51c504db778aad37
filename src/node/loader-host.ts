import { messageOf } from '../error.js';
import { useLoaderHost } from '../loader/host.js';
import { platform } from '../render/platform.js';
import { locateOcct } from './codecs.js';
import { startThread } from './start-thread.js';

/** The script is the same as a page's, so it is given the little that it uses of a web worker's scope. */
const asWebWorker = `
  const { parentPort } = require('node:worker_threads');
  const self = {
    postMessage: (message, { transfer }) => parentPort.postMessage(message, transfer),
    importScripts: (path) => (self.occtimportjs = require(path)),
  };
  parentPort.on('message', (data) => self.onmessage({ data }));
`;

useLoaderHost({
  cores: () => platform().cores,
  locateOcct,
  async start(onMessage, onFailure) {
    const { default: source } = await import('../loader/generated/embedded/loader.js');
    const worker = startThread(asWebWorker + source);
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
