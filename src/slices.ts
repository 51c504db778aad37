// Long work on the calling thread is written once, as a generator that yields wherever it could pause. A synchronous
// caller runs it with `atOnce`, and one that must leave the event loop free with `inSlices`.

export type Steps<Result> = Generator<void, Result, void>;

/** How long work may hold the thread, in milliseconds. */
const SLICE = 8;

/** Says when a loop over quick items should yield. */
export const endsBatch = (index: number): boolean => (index & 255) === 255;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The first slice runs before this returns. */
export async function inSlices<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  for (let start = performance.now(); ;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - start < SLICE) continue;
    await pause();
    signal?.throwIfAborted();
    start = performance.now();
  }
}

/** Lets timers, input and messages run. Browsers hold timers back, by a second in a hidden tab, but not messages. */
export function pause(): Promise<void> {
  const { setImmediate } = globalThis as { setImmediate?: (run: () => void) => void };
  return new Promise((resolve) => {
    if (setImmediate) return setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Rejects as soon as `signal` aborts, and leaves `work` to wind up by itself. */
export function abortable<Result>(work: Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal?.reason);
    if (signal?.aborted) giveUp();
    else signal?.addEventListener('abort', giveUp, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', giveUp));
  });
}

const COPY_BYTES = 2 ** 21;

/** Copies `source` into `target`, starting at `offset`. */
export function* copyBytes(source: Uint8Array, target: Uint8Array, offset = 0): Steps<void> {
  for (let at = 0; at < source.length; at += COPY_BYTES) {
    target.set(source.subarray(at, at + COPY_BYTES), offset + at);
    yield;
  }
}
