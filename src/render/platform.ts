/** What the host tells a worker: first how to start, then the address of each job to help with. */
export type WorkerOrder = { kernel: WebAssembly.Module; memory: WebAssembly.Memory; thread: number } | number;

/** A thread that runs `serve`. */
export interface WorkerThread {
  send(order: WorkerOrder): void;
  /** An idle worker mustn't keep the program alive. */
  setBusy(isBusy: boolean): void;
  /** Resolves once the worker has let go of the kernel's memory. */
  stop(): Promise<unknown>;
}

export interface WorkerEvents {
  /** The worker has started, or has finished its share of a job. */
  onIdle(): void;
  onFailure(cause: string): void;
}

/** The little that rendering needs of Node or a browser. */
export interface Platform {
  cores: number;
  /** Without this, a job has one thread however many it asks for. */
  sharesMemory: boolean;
  /** May throw, or report a failure, where workers aren't allowed. */
  startWorker(events: WorkerEvents): WorkerThread;
  /** Lets timers, input and messages run. */
  pause(): Promise<void>;
}

let current: Platform;

/** Each entry file calls this before anything renders. */
export function usePlatform(platform: Platform): void {
  current = platform;
}

export function platform(): Platform {
  return current;
}
