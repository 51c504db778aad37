import { Arena } from '../engine/arena.js';
import type { Engine, RunOptions } from '../engine/engine.js';
import * as kernel from '../generated/layout.js';
import { type BvhOrder, HEAVY_SUBTREE, type Topology } from './bvh.js';

/** The BLAS of a deformed mesh, and that of its rest pose, which has been built. */
export interface RefitOrder {
  order: BvhOrder;
  rest: BvhOrder;
}

/** A refitted BVH is kept while its cost, by the surface area heuristic, is within this factor of the rest pose's. */
const MAX_COST_RATIO = 1.5;

/** Refits what can be. Gives the orders that must be built afresh, which depends on nothing but the two poses. */
export async function refitBvhs(engine: Engine, orders: RefitOrder[], runOptions: RunOptions): Promise<BvhOrder[]> {
  const scratch = new Arena(engine.heap);
  const refits: kernel.Refit[] = [];
  const plan = ({ geometry }: BvhOrder, { nodes, leaves }: Topology, home: Arena): kernel.Refit => {
    const room = { nodes: home.block(nodes.size).address, leaves: home.block(leaves.size).address };
    refits.push(
      scratch.create(kernel.Refit, { geometry, ...room, restNodes: nodes.address, restLeaves: leaves.address }),
    );
    return refits[refits.length - 1];
  };
  try {
    // A rest pose's own cost is found once, by refitting it to itself.
    const trials = new Map<Topology, kernel.Refit>();
    const planned = orders.map(({ order, rest }) => {
      const { topology } = rest;
      if (!topology) return undefined;
      if (topology.cost === undefined && !trials.has(topology)) trials.set(topology, plan(rest, topology, scratch));
      return { topology, refit: plan(order, topology, order.home) };
    });
    const subject = scratch.copy(Uint32Array.from(refits, (refit) => refit.address));
    const isHeavy = orders.some(({ order }) => order.count > HEAVY_SUBTREE);
    await engine.run({ kind: kernel.JobKind.Refit, subject, count: refits.length, isHeavy }, runOptions);
    for (const [topology, trial] of trials) topology.cost = costOf(trial);

    return orders.flatMap(({ order }, index) => {
      const made = planned[index];
      if (!made || !(costOf(made.refit) <= MAX_COST_RATIO * (made.topology.cost as number))) return order;
      new kernel.Geometry(engine.heap, order.geometry as number).root = made.refit.root;
      return [];
    });
  } finally {
    scratch.free();
  }
}

const costOf = ({ boxArea, triangleArea }: kernel.Refit): number => boxArea / triangleArea;
