import type { WorkerOrder } from '../platform.js';

/** Claims a job's next item and does it, with a thread's scratch space. Gives 0 if none was left. */
export type Step = (job: number, thread: number) => number;

export interface KernelExports {
  step: Step;
  /** Makes a thread's scratch space at an address, and gives its end. */
  createThread(address: number): number;
}

export async function instantiate(kernel: WebAssembly.Module, memory: WebAssembly.Memory): Promise<KernelExports> {
  const instance = await WebAssembly.instantiate(kernel, { env: { memory } });
  return instance.exports as unknown as KernelExports;
}

/** The whole of a worker: gives the handler for its messages. */
export function serve(reportIdle: () => void): (order: WorkerOrder) => Promise<void> {
  let step: Step;
  let thread: number;
  return async (order) => {
    if (typeof order === 'number') {
      while (step(order, thread));
    } else {
      ({ step } = await instantiate(order.kernel, order.memory));
      thread = order.thread;
    }
    reportIdle();
  };
}
