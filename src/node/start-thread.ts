import { Worker } from 'node:worker_threads';
import { addressLimit } from '../memory.js';

/** About what a thread reserves with a small code range: that, its stack, its heap and an arena of malloc's. */
const THREAD_BYTES = 2 ** 27;

let running = 0;

/** Runs a script in a worker. Throws where workers aren't allowed, or where there is no room for one more. */
export function startThread(source: string): Worker {
  const limit = addressLimit();
  // V8 would end the whole process. Threads may take half of the share that is left to JavaScript.
  if (limit && (running + 1) * THREAD_BYTES > limit.share / 2) throw new Error(limit.explanation);
  const resourceLimits = limit && { codeRangeSizeMb: 16 };
  // The parent's flags, such as loaders and --input-type, would only slow or break the worker.
  const worker = new Worker(source, { eval: true, execArgv: [], env: {}, resourceLimits });
  running++;
  return worker.once('exit', () => running--);
}
