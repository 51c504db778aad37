// The loader threads. Each does one task at a time, so that it can be stopped at any point and have limits of its own.
import { MeshrayError, messageOf } from '../error.js';
import { readCodec, startOcct } from '../formats/codecs.js';
import { inBackground } from '../memory.js';
import { abortable } from '../slices.js';
import { Calls } from './calls.js';
import { type LoaderWorker, loaderHost } from './host.js';
import type { Services, Tasks } from './protocol.js';

/** Even on one core, a slow upload shouldn't keep all the others waiting. */
const MIN_THREADS = 4;
/** A thread's memory comes back only when it ends: after this long idle, or at once after a task this long. */
const IDLE_TIME = 3000;
const LONG_TASK = 2000;

/** Workers aren't allowed here, or there is no room for one. */
export class NoThreadError extends MeshrayError {}

export type LoaderCalls = Calls<Tasks, Services>;

interface Thread {
  worker: LoaderWorker;
  calls: LoaderCalls;
  idleTimer?: ReturnType<typeof setTimeout>;
}

const idle: Thread[] = [];
/** Those who wait for a turn, in order. */
const queue = new Set<() => void>();
let turnsTaken = 0;

/** Lends `use` a thread, which is stopped if `signal` aborts. `open` answers its requests for side files. */
export async function withThread<Result>(
  use: (calls: LoaderCalls) => Promise<Result>,
  signal?: AbortSignal,
  open: Services['open'] = () => Promise.reject(new Error('this task has no files')),
): Promise<Result> {
  await takeTurn(signal);
  try {
    const thread = idle.pop() ?? (await startThread(signal));
    clearTimeout(thread.idleTimer);
    thread.worker.setBusy(true);
    thread.calls.offered = { open, readCodec, locateOcct: loaderHost().locateOcct, runOcct };
    const start = performance.now();
    let isSound = true;
    try {
      return await abortable(use(thread.calls), signal);
    } catch (error) {
      isSound = error instanceof MeshrayError && !signal?.aborted;
      throw error;
    } finally {
      if (isSound && thread.calls.offered && performance.now() - start < LONG_TASK) rest(thread);
      else stop(thread);
    }
  } finally {
    passTurn();
  }
}

function takeTurn(signal?: AbortSignal): Promise<void> | undefined {
  signal?.throwIfAborted();
  if (turnsTaken < Math.max(MIN_THREADS, loaderHost().cores())) return void turnsTaken++;
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      queue.delete(proceed);
      reject(signal?.reason);
    };
    const proceed = (): void => {
      queue.delete(proceed);
      signal?.removeEventListener('abort', giveUp);
      resolve();
    };
    queue.add(proceed);
    signal?.addEventListener('abort', giveUp, { once: true });
  });
}

function passTurn(): void {
  const [next] = queue;
  if (next) next();
  else turnsTaken--;
}

/** One whose caller gives up while it starts is kept for the next. */
async function startThread(signal?: AbortSignal): Promise<Thread> {
  let thread: Thread;
  const calls: LoaderCalls = new Calls((message, transfer) => thread.worker.post(message, transfer));
  const onFailure = (cause: string): void => {
    stop(thread);
    calls.close(new MeshrayError(`the loader thread stopped: ${cause}`));
  };
  const starting = (async () => {
    thread = { calls, worker: await loaderHost().start((message) => calls.receive(message), onFailure) };
    await calls.call('greet', undefined);
    return thread;
  })();
  try {
    return await abortable(starting, signal);
  } catch (cause) {
    if (!signal?.aborted) throw new NoThreadError(messageOf(cause), { cause });
    starting.then(rest, () => {});
    throw signal.reason;
  }
}

function rest(thread: Thread): void {
  thread.calls.offered = undefined;
  thread.worker.setBusy(false);
  thread.idleTimer = inBackground(IDLE_TIME, () => stop(thread));
  idle.push(thread);
}

function stop(thread: Thread): void {
  if (idle.includes(thread)) idle.splice(idle.indexOf(thread), 1);
  thread.calls.offered = undefined;
  thread.worker.terminate();
}

const runOcct: Services['runOcct'] = async ({ reader, bytes, options }) => {
  const lines: string[] = [];
  const print = (line: string) => lines.push(line);
  const occt = (await startOcct({ print, printErr: print })) as Record<string, (...parameters: unknown[]) => unknown>;
  return { model: occt[reader](bytes, options), lines };
};
