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
    // With leaves of four there is at most one node for every three triangles.
    const nodeBlocks = orders.map(({ home, count, geometry }) =>
      home.block((Math.ceil(geometry && count > kernel.TINY_MESH ? count / 3 : count) + 1) * kernel.Node.size),
    );
    const trees = orders.map(({ count, geometry = 0, instances = 0 }, index) =>
      scratch.create(kernel.Tree, {
        geometry,
        instances,
        count,
        boxes: scratch.allocate(count * kernel.Box.size),
        nodes: nodeBlocks[index].address,
      }),
    );
    await buildNodes(engine, trees, scratch, crew);

    const ranges: { tree: number; start: number; end: number }[] = [];
    for (const [index, tree] of trees.entries()) {
      engine.heap.shrink(nodeBlocks[index], tree.nodeCount * kernel.Node.size);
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

/** Works down from the roots in rounds. Each round's big branches leave up to four smaller ones for the next. */
async function buildNodes(engine: Engine, trees: kernel.Tree[], scratch: Arena, crew: Crew): Promise<void> {
  const roots = trees.map((tree) => ({ tree: tree.address, first: tree.boxes, count: tree.count }));
  let branches = scratch.createArray(kernel.Branch, roots);
  for (let count = roots.length; count > 0; ) {
    const sizes = Array.from(
      { length: count },
      (_, index) => new kernel.Branch(engine.heap, branches + index * kernel.Branch.size).count,
    );
    const big = sizes.filter((size) => size > kernel.SMALL_BRANCH);
    const job = scratch.create(kernel.BuildJob, {
      branches,
      nextBranches: scratch.allocate(big.length * 4 * kernel.Branch.size),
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
