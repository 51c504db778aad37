import { Arena } from '../engine/arena.js';
import type { Engine, RunOptions } from '../engine/engine.js';
import type { Block } from '../engine/heap.js';
import * as kernel from '../generated/layout.js';

/** A BVH to build, over a geometry's triangles or over instances. Its nodes and leaves go in `home`. */
export interface BvhOrder {
  home: Arena;
  count: number;
  geometry?: number;
  instances?: number;
  /** Set by building, if each triangle is in just one leaf, so that the BVH serves for other poses of its mesh. */
  topology?: Topology;
}

export interface Topology {
  nodes: Block;
  leaves: Block;
  /** By the surface area heuristic, once it is known. */
  cost?: number;
}

/** Splitting a subtree of more boxes than this would hold up the calling thread for too long. */
export const HEAVY_SUBTREE = 1_000_000;
/** The same, for a caller with a signal, who may have a server's event loop to keep free. */
const HEAVY_WITH_SIGNAL = 200_000;
const NODES_PER_ITEM = 256;

const isHeavy = (boxes: number, { signal }: RunOptions): boolean =>
  boxes > (signal ? HEAVY_WITH_SIGNAL : HEAVY_SUBTREE);

/** Builds BVHs together, so that many small ones share the threads as one big one does. Gives their root nodes. */
export async function buildBvhs(engine: Engine, orders: BvhOrder[], runOptions: RunOptions): Promise<number[]> {
  if (orders.length === 0) return [];
  const scratch = new Arena(engine.heap);
  try {
    const bvhs = orders.map(({ count, geometry = 0, instances = 0 }) =>
      scratch.create(kernel.Bvh, { geometry, instances, count, boxes: scratch.allocate(count * kernel.Box.size) }),
    );
    await makeBoxes(engine, bvhs, scratch, runOptions);
    const nodeBlocks = bvhs.map((bvh, index) => {
      // With leaves of four there is at most one node for every three boxes.
      const maxNodes = bvh.geometry && bvh.count > kernel.TINY_MESH ? Math.ceil(bvh.count / 3) : bvh.count;
      const block = orders[index].home.block(maxNodes * kernel.Node.size);
      bvh.nodes = block.address;
      return block;
    });
    await buildNodes(engine, bvhs, scratch, runOptions);

    for (const [index, bvh] of bvhs.entries()) engine.heap.shrink(nodeBlocks[index], bvh.nodeCount * kernel.Node.size);
    const ranges: { bvh: number; start: number; end: number }[] = [];
    for (const [index, bvh] of bvhs.entries()) {
      if (!bvh.geometry) continue;
      const order = orders[index];
      const leaves = order.home.block(bvh.leafCount * kernel.Leaf.size);
      bvh.leaves = leaves.address;
      const isRefittable = bvh.count > kernel.TINY_MESH && bvh.count === order.count && !bvh.lacksDuplicates;
      if (isRefittable) order.topology = { nodes: nodeBlocks[index], leaves };
      for (let start = 0; start < bvh.nodeCount; start += NODES_PER_ITEM) {
        ranges.push({ bvh: bvh.address, start, end: Math.min(start + NODES_PER_ITEM, bvh.nodeCount) });
      }
    }
    await engine.run(
      { kind: kernel.JobKind.Leaves, subject: scratch.createArray(kernel.NodeRange, ranges), count: ranges.length },
      runOptions,
    );
    return nodeBlocks.map((block) => block.address);
  } finally {
    scratch.free();
  }
}

/** Slicing long triangles may add this many boxes in all, or half as many as there are triangles. */
const EXTRA_BOXES = 1_000_000;

async function makeBoxes(engine: Engine, bvhs: kernel.Bvh[], scratch: Arena, runOptions: RunOptions): Promise<void> {
  const runOn = (some: kernel.Bvh[], kind: number): Promise<void> => {
    const subject = scratch.copy(new Uint32Array(some.map((bvh) => bvh.address)));
    return engine.run(
      { kind, subject, count: some.length, isHeavy: some.some((bvh) => isHeavy(bvh.count, runOptions)) },
      runOptions,
    );
  };
  await runOn(bvhs, kernel.JobKind.MakeBoxes);
  const sliced = bvhs.filter((bvh) => bvh.count > kernel.TINY_MESH && bvh.extraBoxes > bvh.count / 16);
  if (sliced.length === 0) return;
  const total = (key: 'count' | 'extraBoxes'): number => sliced.reduce((sum, bvh) => sum + bvh[key], 0);
  const share = Math.min(1, Math.max(EXTRA_BOXES, total('count') / 2) / total('extraBoxes'));
  for (const bvh of sliced) {
    bvh.sliceShare = share;
    bvh.extraBoxes = Math.floor(bvh.extraBoxes * share);
    bvh.boxes = scratch.allocate((bvh.count + bvh.extraBoxes) * kernel.Box.size);
  }
  await runOn(sliced, kernel.JobKind.SliceBoxes);
}

/** Works down from the roots in rounds. Each round's big subtrees leave up to four smaller ones for the next. */
async function buildNodes(engine: Engine, bvhs: kernel.Bvh[], scratch: Arena, runOptions: RunOptions): Promise<void> {
  const roots = bvhs.map((bvh) => ({ bvh: bvh.address, first: bvh.boxes, count: bvh.count }));
  let subtrees = scratch.createArray(kernel.Subtree, roots);
  for (let count = roots.length; count > 0;) {
    const sizes = Array.from(
      { length: count },
      (_, index) => new kernel.Subtree(engine.heap, subtrees + index * kernel.Subtree.size).count,
    );
    const big = sizes.filter((size) => size > kernel.SMALL_SUBTREE);
    const job = scratch.create(kernel.BuildJob, {
      subtrees,
      nextSubtrees: scratch.allocate(big.length * 4 * kernel.Subtree.size),
    });
    const hasHeavy = big.some((size) => isHeavy(size, runOptions));
    await engine.run(
      {
        kind: kernel.JobKind.Subtrees,
        subject: job.address,
        count,
        isLong: count > 1 && big.length > 0,
        isHeavy: hasHeavy,
      },
      runOptions,
    );
    subtrees = job.nextSubtrees;
    count = job.nextCount;
  }
}
