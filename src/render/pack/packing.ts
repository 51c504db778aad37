import type { Arena } from '../engine/arena.js';
import type { Lease } from '../engine/cache.js';
import type { Engine, Work } from '../engine/engine.js';

/** The kernel's world: a point p of the scene lies at (p − center) × scale, so that float32 is spent where it shows. */
export interface Space {
  center: ArrayLike<number>;
  scale: number;
  /** Round all the instances, in the scene. */
  bounds: { min: number[]; max: number[] };
}

/** What each step of packing a scene into kernel memory works with. */
export interface Packing {
  engine: Engine;
  /** For what lasts as long as this render. */
  arena: Arena;
  /** For what later renders may use too. */
  lease: Lease;
  space: Space;
  /** Kernel work that must be done, in order, before the packed scene is whole. */
  pendingJobs: Work[];
  /** Large arrays that have their room, and that `packWorld` copies in a little at a time. */
  pendingCopies?: { bytes: Uint8Array; address: number }[];
}

/** Copying this much holds the thread for a millisecond or two. */
const LARGE_BYTES = 2 ** 20;

/** As `home.copy`, but a large array is there only once `packWorld` has returned. */
export function copySoon(packing: Packing, home: Arena, array: ArrayBufferView | undefined): number {
  if (!array || array.byteLength < LARGE_BYTES) return home.copy(array);
  const address = home.allocate(array.byteLength);
  packing.pendingCopies ??= [];
  packing.pendingCopies.push({ bytes: new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address });
  return address;
}

export function toKernelPoint({ center, scale }: Space, point: ArrayLike<number>): number[] {
  return [(point[0] - center[0]) * scale, (point[1] - center[1]) * scale, (point[2] - center[2]) * scale];
}
