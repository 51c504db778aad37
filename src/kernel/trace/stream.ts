import { directionToLocal, Instance } from '../bvh/instance';
import { Child, ChildKind, kindOf, Leaf, Node, open } from '../bvh/node';
import { newArray } from '../maths/allocate';
import { addressOf, nth, read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import { splat, sub, Vec } from '../maths/vector';
import { Hit } from '../surface/hit';
import { Trait } from '../surface/material';
import { beginQuery, LeafHits, Query, setFilter } from './query';
import { aimRay, Ray } from './ray';
import { CACHE_LINE, entryDistances, exitDistances, push, pushChildren, STACK_BYTES, startsBeyond } from './slabs';
import { enter } from './traverse';
import { intersectLeaf } from './triangle';

// One unrelated ray after another spends most of its time waiting: for the next node to come from memory, and on
// branches that can't be predicted. Here many take one step each in turn, so their waits overlap and the branches go.

export const STREAM_SIZE = 64;

/** One ray's progress. In memory its Query, its Ray and its stack follow. */
@unmanaged
export class Walker {
  next: Child;
  top: usize;
  /** For the caller's use. */
  index: i32;
  headStart: f64;
}

/** Not a multiple of 4 kB, or all the walkers would compete for the same few lines of the cache. */
const WALKER_BYTES = ((STACK_BYTES + 384) | 127) + 65;

@unmanaged
export class Stream {
  walkers: usize = newArray<u8>(STREAM_SIZE * <i32>WALKER_BYTES);
  count: i32;
  candidate: Hit = new Hit();
  leafHits: LeafHits = new LeafHits();
  /** The walkers that are at a node, and those that are at a leaf or an instance. Each has one spare slot. */
  atNodes: usize = newArray<Walker>(STREAM_SIZE + 1);
  nodeCount: i32;
  atLeaves: usize = newArray<Walker>(STREAM_SIZE + 1);
  leafCount: i32;
  /** Never read: writing it keeps the compiler from dropping a prefetch. */
  prefetched: i32;
}

export function walkerAt(stream: Stream, index: i32): Walker {
  return changetype<Walker>(stream.walkers + <usize>index * WALKER_BYTES);
}

export function queryOf(walker: Walker): Query {
  return changetype<Query>(nth(walker, 1));
}

function rayOf(walker: Walker): Ray {
  return changetype<Ray>(nth(queryOf(walker), 1));
}

/** Adds a ray that starts at `root`. With a lone instance there, it starts inside it. */
export function join(stream: Stream, root: Child, origin: Vec, direction: Vec): Walker {
  const walker = walkerAt(stream, stream.count++);
  const query = queryOf(walker);
  beginQuery(query, origin, FAR);
  setFilter(query, Trait.Masked, Trait.Masked, false);
  query.candidate = stream.candidate;
  query.leafHits = stream.leafHits;
  if (kindOf(root) === ChildKind.Instance) {
    const instance = open<Instance>(root);
    query.instance = instance;
    root = instance.geometry.root;
    origin = directionToLocal(instance, sub(origin, instance.position));
    direction = directionToLocal(instance, direction);
  }
  aimRay(rayOf(walker), origin, direction);
  // Under the root lies a child 0, which ends the walk.
  moveOn(stream, walker, push(push(addressOf(nth(rayOf(walker), 1)), 0), root));
  return walker;
}

/** Takes the next child off a walker's stack, and queues the walker by its kind. */
function moveOn(stream: Stream, walker: Walker, top: usize): void {
  do top -= sizeof<Child>();
  while (startsBeyond(top, queryOf(walker).limit));
  const next = load<Child>(top);
  walker.next = next;
  walker.top = top;
  const isAtNode = i32(kindOf(next) === ChildKind.Node);
  write<Walker>(stream.atNodes, stream.nodeCount, walker);
  write<Walker>(stream.atLeaves, stream.leafCount, walker);
  stream.nodeCount += isAtNode & i32(next !== 0);
  stream.leafCount += isAtNode ^ 1;
}

/** WebAssembly has no prefetch, but plain reads in a tight loop are all in flight at once. */
function prefetch(stream: Stream, queue: usize, count: i32, offset: usize): void {
  let bits = 0;
  for (let i = 0; i < count; i++) {
    const address = read<Walker>(queue, i).next + offset;
    bits ^= load<i32>(address) ^ load<i32>(address, CACHE_LINE);
  }
  stream.prefetched = bits;
}

/** Walks all the rays that have joined to their nearest hits. */
export function walkStream(stream: Stream): void {
  while (stream.nodeCount + stream.leafCount) {
    if (stream.nodeCount > stream.leafCount) visitNodes(stream);
    else visitLeaves(stream);
  }
}

// A walker is queued again no later in its queue than it was, so each queue is refilled as it is read.

function visitNodes(stream: Stream): void {
  const count = stream.nodeCount;
  prefetch(stream, stream.atNodes, count, 0);
  stream.nodeCount = 0;
  for (let i = 0; i < count; i++) {
    const walker = read<Walker>(stream.atNodes, i);
    const node = changetype<Node>(walker.next);
    const entry = entryDistances(node, rayOf(walker));
    const missed = i32x4.gt_s(entry, exitDistances(node, rayOf(walker), splat(queryOf(walker).limit)));
    moveOn(stream, walker, pushChildren(walker.top, node, entry, missed));
  }
}

function visitLeaves(stream: Stream): void {
  const count = stream.leafCount;
  prefetch(stream, stream.atLeaves, count, 0);
  prefetch(stream, stream.atLeaves, count, CACHE_LINE * 2);
  stream.leafCount = 0;
  for (let i = 0; i < count; i++) {
    const walker = read<Walker>(stream.atLeaves, i);
    const query = queryOf(walker);
    const ray = rayOf(walker);
    if (kindOf(walker.next) === ChildKind.Leaf) intersectLeaf(open<Leaf>(walker.next), query.instance, ray, query);
    else enter(open<Instance>(walker.next), ray.origin, ray.direction, query, walker.top);
    moveOn(stream, walker, walker.top);
  }
}
