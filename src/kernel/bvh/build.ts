import { newStructs } from '../maths/allocate';
import { addressOf, field, nth, writeLanes } from '../maths/memory';
import { maxComponent, splat, sub } from '../maths/vector';
import { Bvh, MAX_DEPTH, MAX_SAH_DEPTH } from './bvh';
import { dropDuplicates } from './duplicates';
import { Child, ChildKind, childSlot, LEAF_SIZE, Node } from './node';
import { indexOf } from './primitives';
import { BIN_COUNT, Bin, Box, halfArea, measure, Run, split, splitInHalf } from './sah';

/** A subtree to build. With no `slot` it is the whole BVH. */
@unmanaged
export class Subtree {
  bvh: Bvh;
  slot: usize;
  first: Box;
  count: i32;
  depth: i32;
}

/** One round of building. A big subtree makes only its top node, and leaves its children for the next round. */
@unmanaged
export class BuildJob {
  subtrees: Subtree;
  nextSubtrees: Subtree;
  nextCount: i32;
}

/** A subtree of up to this many boxes is built in one go, in a few milliseconds. */
export const SMALL_SUBTREE = 16384;
/** A mesh this small, such as a room, gets a leaf for each pair of triangles: a flat box that few rays enter. */
export const TINY_MESH = 32;

@unmanaged
export class BuildScratch {
  runs: Run = newStructs<Run>((MAX_DEPTH + 1) * 4);
  bins: Bin = newStructs<Bin>(BIN_COUNT);
  bounds: Box = newStructs<Box>(1);
}

export function buildSubtree(job: BuildJob, index: i32, scratch: BuildScratch): void {
  const subtree = nth(job.subtrees, index);
  const bvh = subtree.bvh;
  const runs = scratch.runs;
  runs.first = subtree.first;
  runs.count = subtree.count;
  measure(runs);
  const node = buildNode(job, bvh, runs, subtree.depth, scratch);
  if (subtree.slot) store<Child>(subtree.slot, addressOf(node));
}

/** Splits `runs[0]` into as many as four, largest first, and gives their number. */
function splitFourWays(runs: Run, leafSize: i32, depth: i32, scratch: BuildScratch): i32 {
  let count = 1;
  for (; count < 4; count++) {
    let widest = -1;
    let widestSize: f32 = -1;
    for (let i = 0; i < count; i++) {
      const run = nth(runs, i);
      const size = depth < MAX_SAH_DEPTH ? halfArea(run.min, run.max) : <f32>run.count;
      if (run.count > leafSize && !(size <= widestSize)) {
        widest = i;
        widestSize = size;
      }
    }
    if (widest < 0) break;
    if (depth < MAX_SAH_DEPTH) split(nth(runs, widest), nth(runs, count), ctz(leafSize), scratch.bins);
    else splitInHalf(nth(runs, widest), nth(runs, count));
  }
  return count;
}

/** Makes the node over `runs[0]`. The runs after it are scratch space. */
function buildNode(job: BuildJob, bvh: Bvh, runs: Run, depth: i32, scratch: BuildScratch): Node {
  dropDuplicates(bvh, runs);
  const node = nth(bvh.nodes, atomic.add<i32>(field(bvh, offsetof<Bvh>('nodeCount')), 1));
  node.extent = maxComponent(sub(runs.max, runs.min));
  node.population = runs.count;
  node.leafSizes = 0;
  node.minX = node.minY = node.minZ = splat(Infinity);
  node.maxX = node.maxY = node.maxZ = splat(-Infinity);

  const holdsTriangles = addressOf(bvh.geometry) !== 0;
  const leafSize = !holdsTriangles ? 1 : bvh.count <= TINY_MESH ? 2 : LEAF_SIZE;
  const count = splitFourWays(runs, leafSize, depth, scratch);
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
      store<Child>(child, addressOf(nth(bvh.instances, indexOf(run.first))) | ChildKind.Instance);
    } else if (node.population > SMALL_SUBTREE) {
      defer(job, bvh, child, run, depth + 1);
    } else {
      store<Child>(child, addressOf(buildNode(job, bvh, run, depth + 1, scratch)));
    }
  }
  if (leafCount) atomic.add<i32>(field(bvh, offsetof<Bvh>('leafCount')), leafCount);
  return node;
}

function defer(job: BuildJob, bvh: Bvh, slot: usize, run: Run, depth: i32): void {
  const subtree = nth(job.nextSubtrees, atomic.add<i32>(field(job, offsetof<BuildJob>('nextCount')), 1));
  subtree.bvh = bvh;
  subtree.slot = slot;
  subtree.first = run.first;
  subtree.count = run.count;
  subtree.depth = depth;
}
