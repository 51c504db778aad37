import type { Heap } from './heap.js';

/** The host's view of one of the kernel's structs. The subclasses are generated from the kernel's own source. */
export class Struct {
  constructor(
    readonly heap: Heap,
    public address: number,
  ) {}
}

export interface StructType<T extends Struct> {
  new (heap: Heap, address: number): T;
  readonly size: number;
}

export type Fields<T extends Struct> = Partial<Omit<T, keyof Struct>>;
