import { limits } from '../../limits.js';
import * as kernel from '../generated/layout.js';
import { Arena } from './arena.js';
import type { Heap } from './heap.js';

const VECTOR = 16;

/** Allocates a thread's scratch space, for good, and gives its address. */
export function createScratch(heap: Heap): number {
  const arena = new Arena(heap);
  const perRay = (bytes: number): number => arena.allocate(kernel.PACKET_SIZE * bytes);
  const batch = arena.create(kernel.Batch, {
    x: perRay(4),
    y: perRay(4),
    lens: perRay(VECTOR),
    origins: perRay(VECTOR),
    pixels: perRay(4),
    samples: perRay(4),
  });
  const candidate = (): number => arena.create(kernel.Hit, {}).address;
  const query = (): number =>
    arena.create(kernel.Query, {
      candidate: candidate(),
      leafHits: arena.allocate(kernel.LeafHits.size),
      layers: arena.allocate(kernel.Hit.size * (kernel.MOST_LAYERS + 1)),
    }).address;
  const stream = arena.create(kernel.Stream, {
    candidate: candidate(),
    leafHits: arena.allocate(kernel.LeafHits.size),
    walkers: arena.allocate(kernel.STREAM_SIZE * kernel.WALKER_BYTES),
    atNodes: arena.allocate((kernel.STREAM_SIZE + 1) * 4),
    atLeaves: arena.allocate((kernel.STREAM_SIZE + 1) * 4),
  });
  return arena.create(kernel.Thread, {
    stack: arena.allocate(kernel.STACK_BYTES),
    batch: batch.address,
    stream: stream.address,
    packet: arena.allocate(kernel.Quad.size * kernel.QUADS),
    firstProbes: arena.allocate(kernel.Quad.size * kernel.QUADS),
    query: query(),
    surface: arena.allocate(kernel.Surface.size),
    shadowQuery: query(),
    shadowRay: arena.allocate(kernel.Spawn.size),
    wanderingRay: arena.allocate(kernel.Spawn.size),
    eyeRay: arena.allocate(kernel.Spawn.size),
    branches: arena.allocate(kernel.Branch.size * kernel.MOST_BRANCHES),
    lampCache: arena.allocate(limits.lights * VECTOR),
    shadowPacket: arena.allocate(kernel.Quad.size * kernel.QUADS),
    verdicts: arena.allocate(kernel.Verdicts.size * kernel.MOST_VIEWS),
    appearances: arena.allocate((kernel.LARGEST_TILE + 2) ** 2 * VECTOR),
    blocker: arena.allocate(kernel.Surface.size),
    scattered: arena.allocate(kernel.Scattered.size),
    onward: arena.allocate(kernel.Scattered.size),
    lightSample: arena.allocate(kernel.LightSample.size),
    pick: arena.allocate(kernel.Pick.size),
    guides: arena.allocate(kernel.Guides.size),
    taps: arena.allocate(kernel.Tap.size * kernel.MOST_TAPS),
    runs: arena.allocate(kernel.Run.size * (kernel.DEEPEST_NODE + 1) * 4),
    bins: arena.allocate(kernel.Bin.size * kernel.BIN_COUNT),
  }).address;
}
