// A worker that reads models and scenes for a page, or for Node.

import { MeshrayError, messageOf } from '../../error.js';
import type { OcctStarter } from '../../formats/codecs.js';
import { serveLoads } from '../../loader/serve.js';
import { prepareMeshes } from '../../render/prepare.js';

const scope = self as unknown as { importScripts(url: string): void; occtimportjs?: OcctStarter };

const receive = serveLoads({
  post: (message, transfer) => self.postMessage(message, { transfer }),
  prepare: prepareMeshes,
  async startOcct({ script, wasm }, settings) {
    try {
      if (!scope.occtimportjs) scope.importScripts(script);
      return await (scope.occtimportjs as OcctStarter)({ ...settings, locateFile: () => wasm });
    } catch (error) {
      throw new MeshrayError(`occt-import-js could not start: ${messageOf(error)}`);
    }
  },
});

self.onmessage = ({ data }) => receive(data);
