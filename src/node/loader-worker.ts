import { createRequire } from 'node:module';
import { parentPort } from 'node:worker_threads';
import { serveLoads } from '../loader/serve.js';
import { setAddressLimit } from '../memory.js';
import { prepareMeshes } from '../render/prepare.js';
import { findAddressLimit } from './machine.js';

setAddressLimit(findAddressLimit());
parentPort?.on(
  'message',
  serveLoads({
    post: (message, transfer) => parentPort?.postMessage(message, transfer),
    prepare: prepareMeshes,
    startOcct: ({ script }, settings) => createRequire(script)(script)(settings),
  }),
);
