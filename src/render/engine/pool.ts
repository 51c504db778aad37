import { MeshrayError } from '../../error.js';
import { platform, type WorkerThread } from '../platform.js';
import type { Heap } from './heap.js';
import { createScratch } from './scratch.js';

/** A job's request for help. Its memory must stay until `helpers` is 0. */
export interface Vacancy {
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
  vacancy?: Vacancy;
}

/** The worker threads, which all renders share. An idle one takes the oldest job that wants it. */
export class Pool {
  private readonly members = new Set<Member>();
  private readonly vacancies = new Set<Vacancy>();

  constructor(
    private readonly kernel: WebAssembly.Module,
    private readonly heap: Heap,
  ) {}

  grow(size: number): void {
    while (this.members.size < size) {
      const member: Member = {
        thread: createScratch(this.heap),
        isReady: false,
        worker: platform().startWorker({
          onIdle: () => this.release(member),
          onFailure: (cause) => this.bury(member, cause),
        }),
      };
      this.members.add(member);
      member.worker.send({ kernel: this.kernel, memory: this.heap.memory, thread: member.thread });
      member.worker.setBusy(false);
    }
  }

  post(vacancy: Vacancy): void {
    this.vacancies.add(vacancy);
    for (const member of this.members) this.assign(member);
  }

  withdraw(vacancy: Vacancy): void {
    this.vacancies.delete(vacancy);
  }

  private assign(member: Member): void {
    if (member.vacancy) return;
    const open = [...this.vacancies].filter((vacancy) => vacancy.helpers < vacancy.wanted && vacancy.hasItems());
    member.worker.setBusy(open.some((vacancy) => member.isReady || vacancy.isWaiting));
    if (!member.isReady || open.length === 0) return;
    member.vacancy = open[0];
    member.vacancy.helpers++;
    member.worker.send(member.vacancy.job);
  }

  private release(member: Member, failure?: Error): void {
    const { vacancy } = member;
    member.isReady = true;
    member.vacancy = undefined;
    if (vacancy) vacancy.helpers--;
    vacancy?.onLeave(failure);
    if (!failure) this.assign(member);
  }

  private bury(member: Member, cause: string): void {
    if (!this.members.delete(member)) return;
    const failure = new MeshrayError(`a render thread stopped: ${cause}. Try again, or with fewer threads.`);
    this.release(member, failure);
    for (const vacancy of this.vacancies) if (vacancy.isWaiting) vacancy.onLeave(failure);
  }
}
