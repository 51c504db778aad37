import * as meshray from 'meshray';

globalThis.meshray = meshray;

globalThis.renderInWorker = (options) =>
  new Promise((resolve) => {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage(options);
  });
