import { MeshrayError } from '../../error.js';
import { platform, type WorkerThread } from '../platform.js';
import type { Heap } from './heap.js';

/** A job's request for help. Its memory must stay until `helpers` is 0. */
export interface HelpRequest {
  job: number;
  wanted: number;
  helpers: number;
  /** Whether it waits for workers, so that even one that is still starting must keep the program alive. */
  isWaiting: boolean;
  hasItems(): boolean;
  /** A helper has left, with `failure` if it died. */
  onLeave(failure?: Error): void;
}

interface Member {
  worker: WorkerThread;
  /** The address of its scratch space. */
  thread: number;
  isReady: boolean;
  request?: HelpRequest;
}

/** The worker threads, which all renders share. An idle one takes the oldest job that wants it. */
export class Pool {
  private readonly members = new Set<Member>();
  private readonly requests = new Set<HelpRequest>();
  /** Once a worker has failed to start, no more are tried. */
  private maxSize = Number.POSITIVE_INFINITY;

  constructor(
    private readonly kernel: WebAssembly.Module,
    private readonly heap: Heap,
    private readonly createScratch: () => number,
  ) {}

  get size(): number {
    return this.members.size;
  }

  /** Where workers aren't allowed, or there is no room for them, the pool stays smaller. */
  grow(size: number): void {
    while (this.size < Math.min(size, this.maxSize)) {
      const thread = this.createScratch();
      let member: Member;
      try {
        const worker = platform().startWorker({
          onIdle: () => this.release(member),
          onFailure: (cause) => this.dropWorker(member, cause),
        });
        member = { worker, thread, isReady: false };
      } catch {
        this.maxSize = this.size;
        return;
      }
      this.members.add(member);
      member.worker.send({ kernel: this.kernel, memory: this.heap.memory, thread });
      member.worker.setBusy(false);
    }
  }

  /** Ends every worker. No job may be under way. */
  async close(): Promise<void> {
    const members = [...this.members];
    this.members.clear();
    this.maxSize = 0;
    await Promise.all(members.map(({ worker }) => worker.stop()));
  }

  post(request: HelpRequest): void {
    this.requests.add(request);
    for (const member of this.members) this.assign(member);
  }

  withdraw(request: HelpRequest): void {
    this.requests.delete(request);
  }

  private assign(member: Member): void {
    if (member.request) return;
    const open = [...this.requests].filter((request) => request.helpers < request.wanted && request.hasItems());
    member.worker.setBusy(open.some((request) => member.isReady || request.isWaiting));
    if (!member.isReady || open.length === 0) return;
    member.request = open[0];
    member.request.helpers++;
    member.worker.send(member.request.job);
  }

  private release(member: Member, failure?: Error): void {
    const { request } = member;
    member.isReady = true;
    member.request = undefined;
    if (request) request.helpers--;
    request?.onLeave(failure);
    if (!failure) this.assign(member);
  }

  private dropWorker(member: Member, cause: string): void {
    if (!this.members.delete(member)) return;
    let failure: Error | undefined;
    if (member.isReady) {
      failure = new MeshrayError(`a render thread stopped: ${cause}. Try again, or with fewer threads.`);
      this.release(member, failure);
    } else this.maxSize = this.size;
    for (const request of this.requests) if (request.isWaiting) request.onLeave(failure);
  }
}
