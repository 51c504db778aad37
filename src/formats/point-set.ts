import { GrowingArray } from './growing-array.js';

// An enum, so that bundlers inline these.
enum Slot {
  /** A slot's low bits are a point's number plus one, or 0 if it is free. There is room for the most vertices allowed. */
  Point = 0x3ffffff,
  /** The rest are bits of the point's hash, which turn most strangers away without a look at their coordinates. */
  Tag = ~Point,
}

/** Numbers distinct points as they arrive, so that a file that repeats each corner is never held in full. */
export class PointSet {
  private readonly points: GrowingArray<Float64Array>;
  /** Open-addressed, and at most three quarters full. */
  private slots: Int32Array;
  /** Keeps the compiler from dropping the reads in `prefetch`. */
  seen = 0;

  constructor(expected: number) {
    this.points = new GrowingArray(Float64Array, 3 * Math.ceil(1.1 * expected));
    this.slots = slotsFor(expected);
  }

  /** Adds `batch`, which has x, y and z for each point and no −0, and writes each one's number to `numbers`. */
  addAll(batch: Float64Array, numbers: Uint32Array): void {
    const max = (this.points.length + batch.length) / 3;
    if (4 * max > 3 * this.slots.length) this.grow(max);
    this.points.reserve(batch.length);
    hashAll(batch, numbers);
    this.prefetch(numbers, batch.length / 3);
    this.lookUpAll(batch, numbers);
  }

  finish(): Float64Array {
    return this.points.finish();
  }

  /** With no branch between them, these reads miss the cache side by side, where the look-ups would miss in turn. */
  private prefetch(hashes: Uint32Array, count: number): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let seen = 0;
    for (let i = 0; i < count; i++) seen |= slots[hashes[i] & mask];
    this.seen = seen;
  }

  /** Replaces each hash with its point's number. */
  private lookUpAll(batch: Float64Array, hashes: Uint32Array): void {
    const { slots } = this;
    const { data } = this.points;
    const mask = slots.length - 1;
    let count = (this.points.length / 3) | 0;
    for (let i = 0, at = 0; at < batch.length; i++, at += 3) {
      const x = batch[at];
      const y = batch[at + 1];
      const z = batch[at + 2];
      const tag = hashes[i] & Slot.Tag;
      for (let slot = hashes[i] & mask; ; slot = (slot + 1) & mask) {
        const entry = slots[slot];
        if (entry === 0) {
          data[3 * count] = x;
          data[3 * count + 1] = y;
          data[3 * count + 2] = z;
          hashes[i] = count++;
          slots[slot] = tag | count;
          break;
        }
        if ((entry & Slot.Tag) !== tag) continue;
        const known = (entry & Slot.Point) - 1;
        if (data[3 * known] === x && data[3 * known + 1] === y && data[3 * known + 2] === z) {
          hashes[i] = known;
          break;
        }
      }
    }
    this.points.length = 3 * count;
  }

  private grow(count: number): void {
    const known = this.points.finish();
    const hashes = new Uint32Array(known.length / 3);
    this.slots = slotsFor(count);
    this.points.length = 0;
    hashAll(known, hashes);
    this.lookUpAll(known, hashes);
  }
}

const slotsFor = (count: number) => new Int32Array(2 ** Math.ceil(Math.log2(1.6 * count + 16)));

function hashAll(points: Float64Array, hashes: Uint32Array): void {
  const words = new Int32Array(points.buffer, points.byteOffset, 2 * points.length);
  for (let i = 0, at = 0; at < words.length; i++, at += 6) {
    const mixed =
      stir(words[at], words[at + 1], 0x9e3779b1) ^
      stir(words[at + 2], words[at + 3], 0x85ebca6b) ^
      stir(words[at + 4], words[at + 5], 0xc2b2ae35);
    const product = Math.imul(mixed, 0x27d4eb2f);
    hashes[i] = product ^ (product >>> 15);
  }
}

/** Round numbers differ only in their top bits, so those are folded down before and after multiplying. */
function stir(low: number, high: number, factor: number): number {
  const product = Math.imul(high ^ (high >>> 16) ^ low, factor);
  return product ^ (product >>> 15);
}
