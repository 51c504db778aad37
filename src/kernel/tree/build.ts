import { addressOf, field, nth, writeLanes } from '../maths/memory';
import { largest, splat, sub } from '../maths/vector';
import { Thread } from '../thread';
import { Geometry, Instance } from '../world';
import { indexOf } from './boxes';
import { dropCopies } from './copies';
import { Child, ChildKind, childSlot, LEAF_SIZE, Leaf, Node } from './node';
import { Box, halfArea, measure, Run, split, splitInHalf } from './split';

/** A tree in the making, over a geometry's triangles or, if there is no geometry, over instances. */
@unmanaged
export class Tree {
  geometry: Geometry;
  instances: Instance;
  count: i32;
  boxes: Box;
  /** How many more boxes slicing its long triangles would take, and the share of them that it may have. */
  extraBoxes: f32;
  sliceShare: f32;
  nodes: Node;
  nodeCount: i32;
  leaves: Leaf;
  /** Counted while the nodes are made, so that the host can allocate just enough. */
  leafCount: i32;
  leavesMade: i32;
}

/** A subtree to build. With no `slot` it is the whole tree. */
@unmanaged
export class Subtree {
  tree: Tree;
  slot: usize;
  first: Box;
  count: i32;
  depth: i32;
}

/** One round of building. A big branch makes only its top node, and leaves its children for the next round. */
@unmanaged
export class BuildJob {
  branches: Subtree;
  nextBranches: Subtree;
  nextCount: i32;
}

/** A branch of up to this many boxes is built in one go, in a few milliseconds. */
export const SMALL_BRANCH = 16384;
/** A mesh this small, such as a room, gets a leaf for each pair of triangles: a flat box that few rays enter. */
export const TINY_MESH = 32;
/** Below this depth runs are halved, which takes at most 13 more levels. */
const DEEPEST_HEURISTIC = 27;
export const DEEPEST_NODE = DEEPEST_HEURISTIC + 13;

export function buildBranch(job: BuildJob, index: i32, thread: Thread): void {
  const branch = nth(job.branches, index);
  const tree = branch.tree;
  const runs = thread.runs;
  runs.first = branch.first;
  runs.count = branch.count;
  measure(runs);
  const node = buildNode(job, tree, runs, branch.depth, thread);
  if (branch.slot) store<Child>(branch.slot, addressOf(node));
}

/** Splits `runs[0]` into as many as four, largest first, and gives their number. */
function splitFourWays(runs: Run, leafSize: i32, depth: i32, thread: Thread): i32 {
  let count = 1;
  for (; count < 4; count++) {
    let widest = -1;
    let widestSize: f32 = -1;
    for (let i = 0; i < count; i++) {
      const run = nth(runs, i);
      const size = depth < DEEPEST_HEURISTIC ? halfArea(run.min, run.max) : <f32>run.count;
      if (run.count > leafSize && !(size <= widestSize)) {
        widest = i;
        widestSize = size;
      }
    }
    if (widest < 0) break;
    if (depth < DEEPEST_HEURISTIC) split(nth(runs, widest), nth(runs, count), ctz(leafSize), thread.bins);
    else splitInHalf(nth(runs, widest), nth(runs, count));
  }
  return count;
}

/** Makes the node over `runs[0]`. The runs after it are scratch space. */
function buildNode(job: BuildJob, tree: Tree, runs: Run, depth: i32, thread: Thread): Node {
  dropCopies(tree, runs);
  const node = nth(tree.nodes, atomic.add<i32>(field(tree, offsetof<Tree>('nodeCount')), 1));
  node.extent = largest(sub(runs.max, runs.min));
  node.population = runs.count;
  node.leafSizes = 0;
  node.minX = node.minY = node.minZ = splat(Infinity);
  node.maxX = node.maxY = node.maxZ = splat(-Infinity);

  const holdsTriangles = addressOf(tree.geometry) !== 0;
  const leafSize = !holdsTriangles ? 1 : tree.count <= TINY_MESH ? 2 : LEAF_SIZE;
  const count = splitFourWays(runs, leafSize, depth, thread);
  let leafCount = 0;
  // Last first, so that each child may use the runs after its own.
  for (let slot = count - 1; slot >= 0; slot--) {
    const run = nth(runs, slot);
    writeLanes(field(node, offsetof<Node>('minX')), slot, run.min);
    writeLanes(field(node, offsetof<Node>('maxX')), slot, run.max);
    const child = childSlot(node, slot);
    if (holdsTriangles && run.count <= leafSize) {
      store<Box>(child, run.first);
      node.leafSizes |= run.count << (slot * 8);
      leafCount++;
    } else if (run.count === 1) {
      store<Child>(child, addressOf(nth(tree.instances, indexOf(run.first))) | ChildKind.Instance);
    } else if (node.population > SMALL_BRANCH) {
      defer(job, tree, child, run, depth + 1);
    } else {
      store<Child>(child, addressOf(buildNode(job, tree, run, depth + 1, thread)));
    }
  }
  if (leafCount) atomic.add<i32>(field(tree, offsetof<Tree>('leafCount')), leafCount);
  return node;
}

function defer(job: BuildJob, tree: Tree, slot: usize, run: Run, depth: i32): void {
  const branch = nth(job.nextBranches, atomic.add<i32>(field(job, offsetof<BuildJob>('nextCount')), 1));
  branch.tree = tree;
  branch.slot = slot;
  branch.first = run.first;
  branch.count = run.count;
  branch.depth = depth;
}
