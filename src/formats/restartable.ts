import { addressLimit, inBackground, outOfMemory, promptCollection } from '../memory.js';

/** Not caused by the file that was to be decoded, so never a reason to go on without it. */
export class StartError extends Error {}

/** An instance that has been idle for this many milliseconds is dropped, since its memory never shrinks. */
const IDLE_TIME = 3000;
/** A use that is quicker than this can't have filled enough memory to be worth a collection. */
const HEAVY_USE = 100;

/** The instances that are not in use, by the function that started each. */
const idle = new Map<unknown, unknown>();
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let wasHeavy = false;
let queue: Promise<unknown> = Promise.resolve();

/**
 * Lends out a WebAssembly decoder, for one use at a time. A use that throws has left it mid-call, with its memory never
 * to be freed, so that instance is dropped and the next use starts another.
 */
export function restartable<Instance>(start: () => Promise<Instance>) {
  return <Result>(use: (instance: Instance) => Result): Promise<Result> => {
    const done = queue.then(async () => {
      const instance = (idle.get(start) as Instance | undefined) ?? (await startAnother(start));
      idle.delete(start);
      const began = performance.now();
      try {
        const result = use(instance);
        idle.set(start, instance);
        return result;
      } finally {
        wasHeavy ||= performance.now() - began > HEAVY_USE;
        clearTimeout(idleTimer);
        idleTimer = inBackground(IDLE_TIME, dropIdle);
      }
    });
    queue = done.then(ignore, ignore);
    return done;
  };
}

async function startAnother<Instance>(start: () => Promise<Instance>): Promise<Instance> {
  try {
    makeRoomForCodec();
    return await start();
  } catch (cause) {
    throw new StartError(`a decoder could not start: ${(cause as Error).message}`, { cause });
  }
}

/** Call this before starting any codec. Where address space is short, there is room for only one at a time. */
export function makeRoomForCodec(): void {
  const limit = addressLimit();
  if (!limit) return;
  idle.clear();
  promptCollection(limit.bytes);
  try {
    // A codec's own script would answer a refusal by ending the process.
    new WebAssembly.Memory({ initial: 1, maximum: 1 });
  } catch {
    throw outOfMemory('the system has no more to give');
  }
}

function dropIdle(): void {
  idle.clear();
  if (wasHeavy) promptCollection();
  wasHeavy = false;
}

function ignore(): void {}
