import { Arena } from '../engine/arena.js';
import type { Crew, Engine } from '../engine/engine.js';
import * as kernel from '../generated/layout.js';

/** A tree to build, over a geometry's triangles or over instances. Its nodes and leaves go in `home`. */
export interface TreeOrder {
  home: Arena;
  count: number;
  geometry?: number;
  instances?: number;
}

/** Splitting a branch of more boxes than this would hold up the calling thread for too long. */
const HEAVY_BRANCH = 1_000_000;
const NODES_PER_ITEM = 256;

/** Builds trees together, so that many small ones share the threads as one big one does. Gives their root nodes. */
export async function buildTrees(engine: Engine, orders: TreeOrder[], crew: Crew): Promise<number[]> {
  if (orders.length === 0) return [];
  const scratch = new Arena(engine.heap);
  try {
    const trees = orders.map(({ count, geometry = 0, instances = 0 }) =>
      scratch.create(kernel.Tree, { geometry, instances, count, boxes: scratch.allocate(count * kernel.Box.size) }),
    );
    await makeBoxes(engine, trees, scratch, crew);
    const nodeBlocks = trees.map((tree, index) => {
      // With leaves of four there is at most one node for every three boxes.
      const mostNodes = tree.geometry && tree.count > kernel.TINY_MESH ? Math.ceil(tree.count / 3) : tree.count;
      const block = orders[index].home.block(mostNodes * kernel.Node.size);
      tree.nodes = block.address;
      return block;
    });
    await buildNodes(engine, trees, scratch, crew);

    for (const [index, tree] of trees.entries())
      engine.heap.shrink(nodeBlocks[index], tree.nodeCount * kernel.Node.size);
    const ranges: { tree: number; start: number; end: number }[] = [];
    for (const [index, tree] of trees.entries()) {
      if (!tree.geometry) continue;
      tree.leaves = orders[index].home.block(tree.leafCount * kernel.Leaf.size).address;
      for (let start = 0; start < tree.nodeCount; start += NODES_PER_ITEM) {
        ranges.push({ tree: tree.address, start, end: Math.min(start + NODES_PER_ITEM, tree.nodeCount) });
      }
    }
    await engine.run(
      { kind: kernel.JobKind.Leaves, subject: scratch.createArray(kernel.NodeRange, ranges), count: ranges.length },
      crew,
    );
    return nodeBlocks.map((block) => block.address);
  } finally {
    scratch.free();
  }
}

/** Slicing long triangles may add this many boxes in all, or half as many as there are triangles. */
const EXTRA_BOXES = 1_000_000;

async function makeBoxes(engine: Engine, trees: kernel.Tree[], scratch: Arena, crew: Crew): Promise<void> {
  const runOn = (some: kernel.Tree[], kind: number): Promise<void> => {
    const subject = scratch.copy(Uint32Array.from(some, (tree) => tree.address));
    return engine.run(
      { kind, subject, count: some.length, isHeavy: some.some((tree) => tree.count > HEAVY_BRANCH) },
      crew,
    );
  };
  await runOn(trees, kernel.JobKind.MakeBoxes);
  const sliced = trees.filter((tree) => tree.count > kernel.TINY_MESH && tree.extraBoxes > tree.count / 16);
  if (sliced.length === 0) return;
  const total = (key: 'count' | 'extraBoxes'): number => sliced.reduce((sum, tree) => sum + tree[key], 0);
  const share = Math.min(1, Math.max(EXTRA_BOXES, total('count') / 2) / total('extraBoxes'));
  for (const tree of sliced) {
    tree.sliceShare = share;
    tree.extraBoxes = Math.floor(tree.extraBoxes * share);
    tree.boxes = scratch.allocate((tree.count + tree.extraBoxes) * kernel.Box.size);
  }
  await runOn(sliced, kernel.JobKind.SliceBoxes);
}

/** Works down from the roots in rounds. Each round's big branches leave up to four smaller ones for the next. */
async function buildNodes(engine: Engine, trees: kernel.Tree[], scratch: Arena, crew: Crew): Promise<void> {
  const roots = trees.map((tree) => ({ tree: tree.address, first: tree.boxes, count: tree.count }));
  let branches = scratch.createArray(kernel.Subtree, roots);
  for (let count = roots.length; count > 0; ) {
    const sizes = Array.from(
      { length: count },
      (_, index) => new kernel.Subtree(engine.heap, branches + index * kernel.Subtree.size).count,
    );
    const big = sizes.filter((size) => size > kernel.SMALL_BRANCH);
    const job = scratch.create(kernel.BuildJob, {
      branches,
      nextBranches: scratch.allocate(big.length * 4 * kernel.Subtree.size),
    });
    const isHeavy = big.some((size) => size > HEAVY_BRANCH);
    await engine.run(
      { kind: kernel.JobKind.Branches, subject: job.address, count, isLong: count > 1 && big.length > 0, isHeavy },
      crew,
    );
    branches = job.nextBranches;
    count = job.nextCount;
  }
}
