import { GrowingArray } from './growing-array.js';

const point = new Float64Array(3);
const words = new Int32Array(point.buffer);

/** Numbers distinct points as they arrive, so that a file that repeats each corner is never held in full. */
export class PointSet {
  private readonly points: GrowingArray<Float64Array>;
  /** Open-addressed, and at most two thirds full: each slot is 0, or a point's number plus one. */
  private slots: Uint32Array;

  constructor(expected: number) {
    this.points = new GrowingArray(Float64Array, 3 * Math.ceil(1.1 * expected));
    this.slots = new Uint32Array(2 ** Math.ceil(Math.log2(1.6 * expected + 16)));
  }

  /** x, y and z for each point so far, and then spare room. */
  get coordinates(): Float64Array {
    return this.points.data;
  }

  add(x: number, y: number, z: number): number {
    const { slots, points } = this;
    const { data } = points;
    let slot = hash(x, y, z) & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const index = slots[slot] - 1;
      if (data[3 * index] === x && data[3 * index + 1] === y && data[3 * index + 2] === z) return index;
    }
    points.push3(x, y, z);
    const count = points.length / 3;
    slots[slot] = count;
    if (3 * count > 2 * slots.length) this.grow();
    return count - 1;
  }

  finish(): Float64Array {
    return this.points.finish();
  }

  private grow(): void {
    const known = this.points.finish();
    this.slots = new Uint32Array(2 * this.slots.length);
    this.points.length = 0;
    for (let i = 0; i < known.length; i += 3) this.add(known[i], known[i + 1], known[i + 2]);
  }
}

function hash(x: number, y: number, z: number): number {
  // Adding zero turns −0 into 0, which it equals.
  point[0] = x + 0;
  point[1] = y + 0;
  point[2] = z + 0;
  const mixed =
    stir(words[0], words[1], 0x9e3779b1) ^ stir(words[2], words[3], 0x85ebca6b) ^ stir(words[4], words[5], 0xc2b2ae35);
  return stir(0, mixed, 0x27d4eb2f);
}

/** Round numbers differ only in their top bits, so those are folded down before and after multiplying. */
function stir(low: number, high: number, factor: number): number {
  const product = Math.imul(high ^ (high >>> 16) ^ low, factor);
  return product ^ (product >>> 15);
}
