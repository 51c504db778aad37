import * as meshray from 'meshray';
import scriptUrl from 'occt-import-js/dist/occt-import-js.js?url';
import wasmUrl from 'occt-import-js/dist/occt-import-js.wasm?url';

globalThis.meshray = meshray;
globalThis.offerOcct = (inThread) =>
  meshray.useOcct({ load: () => import('occt-import-js'), wasmUrl, scriptUrl: inThread ? scriptUrl : undefined });

globalThis.renderInWorker = (options) =>
  new Promise((resolve) => {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage(options);
  });
