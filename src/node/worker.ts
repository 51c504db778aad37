import { parentPort } from 'node:worker_threads';
import { serve } from '../render/engine/serve.js';

parentPort?.on(
  'message',
  serve(() => parentPort?.postMessage(null)),
);
