import { Arena } from './arena.js';
import type { Heap } from './heap.js';

interface Entry {
  arena: Arena;
  value: unknown;
  users: number;
  lastUse: number;
}

/** What no render has used for this many renders is dropped. */
const MAX_IDLE_RENDERS = 16;
/** The most that is kept beyond what the latest render used. */
const SPARE_BYTES = 192 * 2 ** 20;

/** A render's hold on the cached things that it uses. */
export interface Lease {
  /** The kernel's copy of `source`, made now if there is none. One source may have a copy for each `use`. */
  get<T>(source: object, use: string, make: (arena: Arena) => T): T;
  release(): void;
}

/** Keeps meshes' BVHs, textures and environment maps in kernel memory from one render to the next. */
export class Cache {
  private readonly ids = new WeakMap<object, number>();
  /** Least recently used first. */
  private readonly entries = new Map<string, Entry>();
  private nextId = 0;
  private clock = 0;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly heap: Heap) {
    heap.reclaim = () => this.evict(() => true);
  }

  /**
   * Runs `fill`, which must finish whatever it adds to the cache. Fills take turns, so none sees another's half-made
   * entries; one that fails takes its own away.
   */
  lease<T>(fill: (lease: Lease) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(signal?.reason);
      signal?.addEventListener('abort', giveUp);
      this.turn = this.turn.then(() => {
        signal?.removeEventListener('abort', giveUp);
        return signal?.aborted ? giveUp() : this.fillNow(fill).then(resolve, reject);
      });
    });
  }

  private async fillNow<T>(fill: (lease: Lease) => Promise<T>): Promise<T> {
    const held = new Set<Entry>();
    const made = new Set<Entry>();
    const now = ++this.clock;
    const lease: Lease = {
      get: <Value>(source: object, use: string, make: (arena: Arena) => Value): Value => {
        if (!this.ids.has(source)) this.ids.set(source, this.nextId++);
        const key = `${this.ids.get(source)} ${use}`;
        const entry = this.entries.get(key) ?? {
          arena: new Arena(this.heap, 1024),
          value: undefined,
          users: 0,
          lastUse: 0,
        };
        if (!held.has(entry)) entry.users++;
        held.add(entry);
        entry.lastUse = now;
        const isNew = !this.entries.delete(key);
        this.entries.set(key, entry);
        if (isNew) {
          made.add(entry);
          entry.value = make(entry.arena);
        }
        return entry.value as Value;
      },
      release: () => {
        for (const entry of held) entry.users--;
        held.clear();
        this.trim();
      },
    };
    try {
      return await fill(lease);
    } catch (error) {
      lease.release();
      this.evict((entry) => made.has(entry));
      throw error;
    }
  }

  private trim(): void {
    const isSpare = (entry: Entry): boolean => entry.users === 0 && entry.lastUse < this.clock;
    let spare = 0;
    for (const entry of this.entries.values()) if (isSpare(entry)) spare += entry.arena.size;
    this.evict((entry) => {
      if (!isSpare(entry) || (spare <= SPARE_BYTES && this.clock - entry.lastUse < MAX_IDLE_RENDERS)) return false;
      spare -= entry.arena.size;
      return true;
    });
  }

  private evict(shouldGo: (entry: Entry) => boolean): void {
    for (const [key, entry] of this.entries) {
      if (entry.users > 0 || !shouldGo(entry)) continue;
      entry.arena.free();
      this.entries.delete(key);
    }
  }
}
