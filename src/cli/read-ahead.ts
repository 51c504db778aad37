import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Flags } from './flags.js';
import type { Input } from './input.js';
import { isOrdinaryFile } from './kind-of.js';
import type { Output } from './outputs.js';

/** A smaller file is read sooner than a thread starts. A larger one waits its turn, to spare memory. */
const [MIN_BYTES, MAX_BYTES] = [2 ** 18, 2 ** 25];
/** With fewer cores none is idle for long, and a thread costs more than it saves. */
const CORES_PER_LOAD = 4;
const MAX_AHEAD = 3;

/** Any signal moves a load into a thread. */
const never = new AbortController().signal;

/**
 * Gives a function that loads the input at an index, and starts on those after it in other threads. Reading is mostly
 * serial, and would leave the other cores idle.
 */
export function readAhead<Loaded>(
  outputs: readonly Output[],
  { threads = availableParallelism(), watch, timeout }: Flags,
  load: (output: Output, signal?: AbortSignal) => Promise<Loaded>,
): (index: number) => Promise<Loaded> | undefined {
  // Each of those needs a load to start when its input's turn does.
  const depth = watch || timeout !== undefined ? 0 : Math.min(Math.floor(threads / CORES_PER_LOAD), MAX_AHEAD);
  const started = new Map<number, Promise<Loaded> | undefined>();
  return (index) => {
    for (let next = index + 1; next <= index + depth && next < outputs.length; next++) {
      if (started.has(next)) continue;
      const loading = isWorthIt(outputs[next].input) ? load(outputs[next], never) : undefined;
      // A failure is reported in its turn.
      loading?.catch(() => {});
      started.set(next, loading);
    }
    const loading = started.get(index);
    started.delete(index);
    return loading;
  };
}

function isWorthIt({ path, entry }: Input): boolean {
  const size = path !== undefined && entry === undefined && isOrdinaryFile(path) ? statSync(path).size : 0;
  return size >= MIN_BYTES && size <= MAX_BYTES;
}
