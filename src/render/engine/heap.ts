import { addressLimit, outOfMemory } from '../../memory.js';

const PAGE = 65_536;
const MAX_PAGES = 65_536;
const MIN_GROWTH = 256;
/** A cache line, so that threads seldom share one and a node takes no more than two. */
const ALIGNMENT = 64;
/** The kernel reads 16 bytes at a time, even at the end of an array of triples. */
const PADDING = 16;
/** It also prefetches as far past a node as a leaf would reach. */
const OVERREACH = 256;

export interface Block {
  address: number;
  size: number;
}

const roundUp = (bytes: number): number => Math.ceil((bytes + PADDING) / ALIGNMENT) * ALIGNMENT;

/** The memory that the kernel's threads share, and its allocator. Addresses are unsigned, and 0 is never given out. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  private readonly maxPages: number;
  u8!: Uint8Array;
  i32!: Int32Array;
  u32!: Uint32Array;
  f32!: Float32Array;
  f64!: Float64Array;
  /** Called before the memory is given up as full. */
  reclaim = (): void => {};
  onGrow = (): void => {};
  /** The most bytes that were in use after any allocation since this was last set to 0. */
  peak = 0;
  private used = 0;
  /** In order of address, and never adjacent. The last runs to the end of the address space. */
  private readonly gaps: Block[];
  /** For each size asked for since anything was freed: how many gaps are known to be too small. */
  private readonly searchStarts = new Map<number, number>();

  constructor() {
    [this.memory, this.maxPages] = reserveMemory();
    this.gaps = [{ address: PAGE, size: PAGE * (this.maxPages - 2) - OVERREACH }];
    this.makeViews();
  }

  /** How far the memory has grown, in bytes. */
  get size(): number {
    return this.u8.length;
  }

  /** The block holds whatever was there before. */
  allocate(bytes: number): Block {
    const size = roundUp(bytes);
    if (!this.findGap(size)) this.reclaim();
    const gap = this.findGap(size);
    if (!gap) throw outOfMemory(`the ${(this.maxPages * PAGE) / 2 ** 30} GB that WebAssembly can address are full`);
    const block = { address: gap.address, size };
    this.growTo(block.address + size + OVERREACH);
    gap.address += size;
    gap.size -= size;
    this.used += size;
    this.peak = Math.max(this.peak, this.used);
    return block;
  }

  free({ address, size }: Block): void {
    const { gaps } = this;
    let index = 0;
    for (let end = gaps.length - 1; index < end;) {
      const middle = (index + end) >> 1;
      if (gaps[middle].address > address) end = middle;
      else index = middle + 1;
    }
    this.used -= size;
    this.searchStarts.clear();
    const [before, after] = [gaps[index - 1], gaps[index]];
    const joinsBefore = before !== undefined && before.address + before.size === address;
    const joinsAfter = address + size === after.address;
    const start = joinsBefore ? before.address : address;
    const end = joinsAfter ? after.address + after.size : address + size;
    gaps.splice(index - Number(joinsBefore), Number(joinsBefore) + Number(joinsAfter), {
      address: start,
      size: end - start,
    });
  }

  /** Frees all but the first `bytes` of a block. */
  shrink(block: Block, bytes: number): void {
    const size = roundUp(bytes);
    if (size >= block.size) return;
    this.free({ address: block.address + size, size: block.size - size });
    block.size = size;
  }

  /** Writes three or four floats; a missing fourth is 0. */
  writeVector(address: number, vector: ArrayLike<number>): void {
    const { f32 } = this;
    const at = address >>> 2;
    f32[at] = vector[0];
    f32[at + 1] = vector[1];
    f32[at + 2] = vector[2];
    f32[at + 3] = vector.length > 3 ? vector[3] : 0;
  }

  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, count);
  }

  /** The first gap that fits. */
  private findGap(size: number): Block | undefined {
    let index = this.searchStarts.get(size) ?? 0;
    while (index < this.gaps.length && this.gaps[index].size <= size) index++;
    this.searchStarts.set(size, index);
    return this.gaps[index];
  }

  private growTo(end: number): void {
    if (end <= this.u8.length) return;
    const pages = this.u8.length / PAGE;
    try {
      this.memory.grow(Math.min(Math.max(Math.ceil(end / PAGE) - pages, MIN_GROWTH), this.maxPages - 1 - pages));
    } catch {
      throw outOfMemory('the system has no more to give');
    }
    this.makeViews();
    this.onGrow();
  }

  private makeViews(): void {
    const { buffer } = this.memory;
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}

/** A shared memory reserves its maximum at once. Where 4 GB is refused, as iOS is said to do, this asks for less. */
function reserveMemory(): [memory: WebAssembly.Memory, maxPages: number] {
  const allowed = Math.floor((addressLimit()?.share ?? Number.POSITIVE_INFINITY) / PAGE);
  for (let maximum = Math.min(allowed, MAX_PAGES); maximum >= 2 * MIN_GROWTH; maximum >>= 1) {
    try {
      return [new WebAssembly.Memory({ initial: MIN_GROWTH, maximum, shared: true }), maximum];
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw outOfMemory('the system refuses WebAssembly even 32 MB');
}
