import { wrap } from 'comlink';
import { tell } from './ui/messages.js';
import type { WorkerApi } from './worker/index.js';

const worker = new Worker(new URL('./worker/index.ts', import.meta.url), { type: 'module' });
worker.onerror = ({ message = 'it could not be loaded' }) => tell(`The renderer failed: ${message}`, { isError: true });

/** The page's end of worker/index.ts. Calls arrive there in order. */
export const renderer = wrap<WorkerApi>(worker);
