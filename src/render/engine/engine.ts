import { inBackground, promptCollection } from '../../memory.js';
import { Job } from '../generated/layout.js';
import { platform } from '../platform.js';
import { Arena } from './arena.js';
import { Cache } from './cache.js';
import { Heap } from './heap.js';
import { dropWhenSpare } from './idle.js';
import { type HelpRequest, Pool } from './pool.js';
import { instantiate, type KernelExports } from './serve.js';

/** How a piece of work is to be run. */
export interface RunOptions {
  threads: number;
  signal?: AbortSignal;
}

export interface Work {
  kind: number;
  subject: number;
  count: number;
  /** Its items take long enough for workers to be called at once. */
  isLong?: boolean;
  /** Each item is too long for the calling thread, if there is any other. */
  isHeavy?: boolean;
  onProgress?: (fraction: number) => void;
}

/** The calling thread lets other code run this often, in milliseconds. */
const SLICE = 10;
/** A job that the calling thread can finish in this long isn't worth a message to a worker. */
const QUICK_JOB = 0.25;
/** Workers take tens of milliseconds to start, so none is started until there has been this much work. */
const WORK_BEFORE_WORKERS = 8;
const MAX_SCRATCH_BYTES = 2 ** 20;

/** The kernel, its memory and its threads. A program has one at a time. */
export class Engine {
  readonly cache: Cache;
  readonly pool: Pool;
  private readonly scratch: number;
  private sliceStart = performance.now();
  private workDone = 0;

  constructor(
    kernel: WebAssembly.Module,
    readonly heap: Heap,
    private readonly exports: KernelExports,
  ) {
    this.cache = new Cache(heap);
    this.pool = new Pool(kernel, heap, () => this.createScratch());
    this.scratch = this.createScratch();
  }

  /** Allocates a thread's scratch space, for good, and gives its address. */
  createScratch(): number {
    const block = this.heap.allocate(MAX_SCRATCH_BYTES);
    const size = (this.exports.createThread(block.address) >>> 0) - block.address;
    if (size > MAX_SCRATCH_BYTES) throw new Error(`a thread's scratch space has outgrown its block: ${size} bytes`);
    this.heap.shrink(block, size);
    return block.address;
  }

  /** Does a whole job on the calling thread, with no pause. */
  runNow(job: Job): void {
    job.next = 0;
    while (this.exports.step(job.address, this.scratch));
  }

  /** Does a job on the calling thread and as many workers as are worth it. No thread still reads it afterwards. */
  async run(work: Work, runOptions: RunOptions): Promise<void> {
    const { signal } = runOptions;
    const threads = platform().sharesMemory ? runOptions.threads : 1;
    signal?.throwIfAborted();
    const arena = new Arena(this.heap, 0);
    const job = arena.create(Job, { kind: work.kind, subject: work.subject, count: work.count });
    const nextIndex = (job.address + Job.offsets.next) >>> 2;
    const claimed = (): number => Math.min(Atomics.load(this.heap.i32, nextIndex), work.count);
    let failure: Error | undefined;
    let wake = (): void => {};
    const cancel = (): void => {
      Atomics.store(this.heap.i32, nextIndex, work.count);
      wake();
    };
    const request: HelpRequest = {
      job: job.address,
      wanted: work.isHeavy ? threads : threads - 1,
      helpers: 0,
      isWaiting: Boolean(work.isHeavy) && threads > 1,
      hasItems: () => claimed() < work.count,
      onLeave: (error) => {
        failure ??= error;
        if (failure) cancel();
        wake();
      },
    };
    const change = (): Promise<void> => new Promise((resolve) => (wake = resolve));
    signal?.addEventListener('abort', cancel);
    try {
      if (request.isWaiting) {
        this.pool.grow(threads - 1);
        this.pool.post(request);
        while (request.hasItems() && this.pool.size > 0) await change();
      }
      if (!request.isWaiting || request.hasItems()) {
        if (work.isLong) this.pool.post(request);
        await this.takePart(request, () => work.onProgress?.(claimed() / work.count));
      }
    } finally {
      cancel();
      this.pool.withdraw(request);
      while (request.helpers > 0) await change();
      signal?.removeEventListener('abort', cancel);
      arena.free();
    }
    signal?.throwIfAborted();
    if (failure) throw failure;
  }

  private async takePart(request: HelpRequest, reportProgress: () => void): Promise<void> {
    const start = performance.now();
    let isPosted = request.wanted === 0;
    let now = start;
    while (this.exports.step(request.job, this.scratch)) {
      const before = now;
      now = performance.now();
      this.workDone += now - before;
      if (!isPosted && now - start > QUICK_JOB) {
        this.pool.post(request);
        isPosted = true;
      }
      if (this.workDone > WORK_BEFORE_WORKERS) this.pool.grow(request.wanted);
      if (now - this.sliceStart > SLICE) {
        reportProgress();
        await platform().pause();
        this.sliceStart = now = performance.now();
      }
    }
  }
}

let kernel: WebAssembly.Module | undefined;
let current: Promise<Engine> | undefined;

/** The engine, which stays the same for as long as anything holds it (`holdEngine`). */
export function startEngine(): Promise<Engine> {
  current ??= createEngine().catch((error) => {
    current = undefined;
    throw error;
  });
  return current;
}

async function createEngine(): Promise<Engine> {
  kernel ??= await WebAssembly.compile(
    Uint8Array.fromBase64((await import('../generated/embedded/kernel.js')).default),
  );
  const heap = new Heap();
  const engine = new Engine(kernel, heap, await instantiate(kernel, heap.memory));
  dropWhenSpare(heap, () => {
    current = undefined;
    // In a later task, when nothing on the stack refers to the engine.
    engine.pool.close().then(collectSoon);
  });
  return engine;
}

function collectSoon(): void {
  inBackground(0, promptCollection);
}
