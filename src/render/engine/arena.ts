import type { Block, Heap } from './heap.js';
import type { Fields, Struct, StructType } from './struct.js';

/** Allocations that are freed together. Small ones share a block. */
export class Arena {
  private readonly blocks: Block[] = [];
  private next = 0;
  private room = 0;

  constructor(
    readonly heap: Heap,
    private readonly sharedBlockSize = 4096,
  ) {}

  get size(): number {
    return this.blocks.reduce((total, block) => total + block.size, 0);
  }

  block(bytes: number): Block {
    const block = this.heap.allocate(bytes);
    this.blocks.push(block);
    return block;
  }

  /** Gives the address of bytes that hold whatever was there before. */
  allocate(bytes: number): number {
    const size = Math.ceil(bytes / 16) * 16;
    if (size > this.sharedBlockSize / 2) return this.block(bytes).address;
    if (size >= this.room) {
      this.next = this.block(this.sharedBlockSize).address;
      this.room = this.sharedBlockSize;
    }
    this.room -= size;
    this.next += size;
    return this.next - size;
  }

  /** Makes a struct whose other fields are 0. */
  create<T extends Struct>(type: StructType<T>, fields: Fields<T>): T {
    return new type(this.heap, this.createArray(type, [fields]));
  }

  createArray<T extends Struct>(type: StructType<T>, items: readonly Fields<T>[]): number {
    const address = this.allocate(type.size * items.length);
    this.heap.u8.fill(0, address, address + type.size * items.length);
    for (const [index, fields] of items.entries())
      Object.assign(new type(this.heap, address + index * type.size), fields);
    return address;
  }

  /** Copies an array in. No array gives address 0. */
  copy(array: ArrayBufferView | undefined): number {
    if (!array) return 0;
    const address = this.allocate(array.byteLength);
    const { u8, u32, f32 } = this.heap;
    // A view of a tiny array's bytes makes V8 give it a buffer, which takes longer than the copy.
    if (array instanceof Uint32Array) u32.set(array, address / 4);
    else if (array instanceof Float32Array) f32.set(array, address / 4);
    else u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  free(): void {
    for (const block of this.blocks.splice(0)) this.heap.free(block);
    this.room = 0;
  }
}
