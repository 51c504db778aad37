import type { Arena } from '../engine/arena.js';
import * as kernel from '../generated/layout.js';

/** Points on the curve are sorted with their index in the low bits of one double. */
export const MAX_EMITTERS = 2 ** 22;
const CELLS = 1024;

/** A run of emitters in the tree's order. */
interface Group {
  start: number;
  end: number;
}

/** Moves each of ten bits to three times its place. */
function spreadBits(value: number): number {
  let bits = (value | (value << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}

/** Sorts boxes along Morton's curve, which keeps neighbours together. */
function sortAlongCurve(boxes: Float32Array): { order: Uint32Array; codes: Uint32Array } {
  const keys = new Float64Array(boxes.length / 6);
  const bounds = emptyBox();
  for (let i = 0; i < keys.length; i++) growBox(bounds, boxes, i * 6);
  const size = Math.max(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2]);
  for (let i = 0; i < keys.length; i++) {
    let code = 0;
    for (let axis = 0; axis < 3; axis++) {
      const center = (boxes[i * 6 + axis] + boxes[i * 6 + 3 + axis]) / 2;
      code |= spreadBits(Math.min(((center - bounds[axis]) / size) * CELLS, CELLS - 1)) << axis;
    }
    keys[i] = code * MAX_EMITTERS + i;
  }
  keys.sort();
  return {
    order: new Uint32Array(keys.map((key) => key % MAX_EMITTERS)),
    codes: new Uint32Array(keys.map((key) => key / MAX_EMITTERS)),
  };
}

const emptyBox = (): number[] => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

function growBox(box: number[], other: ArrayLike<number>, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = Math.min(box[axis], other[at + axis]);
    box[axis + 3] = Math.max(box[axis + 3], other[at + axis + 3]);
  }
}

/** Cuts a group where the curve makes its biggest jump, or in the middle if it lies in one cell. */
function halve({ start, end }: Group, codes: Uint32Array): Group[] {
  if (end - start === 1) return [{ start, end }];
  let cut = (start + end) >> 1;
  if (end - start > 4 && codes[start] !== codes[end - 1]) {
    const bit = 1 << (31 - Math.clz32(codes[start] ^ codes[end - 1]));
    for (cut = start; !(codes[cut] & bit);) cut++;
  }
  return [
    { start, end: cut },
    { start: cut, end },
  ];
}

/**
 * Builds the light tree by which the kernel picks among emitters, given the low and high corner and the power of each. Gives
 * its root, and the emitters' indices in its order.
 */
export function packLightTree(
  arena: Arena,
  boxes: Float32Array,
  powers: Float32Array,
): { root: number; order: Uint32Array } {
  const { order, codes } = sortAlongCurve(boxes);
  const { size, offsets } = kernel.LightTreeNode;
  // Every node but a lone root has at least two groups, so there are no more nodes than emitters.
  const block = arena.block(order.length * size);
  const { u8, i32, f32 } = arena.heap;
  let count = 0;

  /** Writes a group's node, grows `bounds` round it, and gives its power. */
  function build(whole: Group, bounds: number[]): number {
    const node = block.address + size * count++;
    u8.fill(0, node, node + size);
    let total = 0;
    let lane = 0;
    for (const half of halve(whole, codes)) {
      for (const group of halve(half, codes)) {
        const at = (offset: number): number => ((node + offset) >>> 2) + lane;
        const box = emptyBox();
        const isSingle = group.end - group.start === 1;
        if (isSingle) growBox(box, boxes, order[group.start] * 6);
        else i32[at(offsets.children)] = count;
        const power = isSingle ? powers[order[group.start]] : build(group, box);
        f32[at(offsets.x)] = (box[0] + box[3]) / 2;
        f32[at(offsets.y)] = (box[1] + box[4]) / 2;
        f32[at(offsets.z)] = (box[2] + box[5]) / 2;
        f32[at(offsets.radius)] =
          Math.sqrt((box[3] - box[0]) ** 2 + (box[4] - box[1]) ** 2 + (box[5] - box[2]) ** 2) / 2;
        f32[at(offsets.power)] = power;
        i32[at(offsets.lasts)] = group.end - 1;
        growBox(bounds, box, 0);
        total += power;
        lane++;
      }
    }
    return total;
  }
  build({ start: 0, end: order.length }, emptyBox());
  arena.heap.shrink(block, count * size);
  return { root: block.address, order };
}
