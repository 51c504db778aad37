// AssemblyScript: each way that a render walks the tree, for a test to call. They give a distance, or −1 for a miss.

import { field, nth, readTriple, writeLanes } from '../../src/kernel/maths/memory';
import { FAR } from '../../src/kernel/maths/scalar';
import { Stage } from '../../src/kernel/stage';
import { Thread } from '../../src/kernel/thread';
import { Hit } from '../../src/kernel/trace/hit';
import { nextHit } from '../../src/kernel/trace/layers';
import { PACKET_SIZE, Quad, readHit } from '../../src/kernel/trace/packet';
import { tracePacket } from '../../src/kernel/trace/packet-traverse';
import { setFilter } from '../../src/kernel/trace/query';
import { trace } from '../../src/kernel/trace/traverse';

export function single(stage: Stage, thread: Thread, ray: usize, tMax: f32, anyHit: bool): f32 {
  const query = thread.query;
  setFilter(query, 0, 0, anyHit);
  trace(stage.root, readTriple(ray, 0), readTriple(ray, 1), tMax, query, thread.stack);
  return query.face ? query.distance : -1;
}

/** Traces 16 rays from the first one's origin. `packetDistance` reads the results. */
export function packet(stage: Stage, thread: Thread, rays: usize, tMax: f32, anyHit: bool): void {
  for (let ray = 0; ray < PACKET_SIZE; ray++)
    writeLanes(field(nth(thread.packet, ray >> 2), offsetof<Quad>('x')), ray & 3, readTriple(rays, ray * 2 + 1));
  setFilter(thread.query, 0, 0, anyHit);
  tracePacket(stage.root, readTriple(rays, 0), tMax, false, thread.packet, thread.query, thread.stack);
}

export function packetDistance(thread: Thread, ray: i32): f32 {
  readHit(thread.packet, ray, thread.query);
  return thread.query.face ? thread.query.distance : -1;
}

/** The distance of the surface after `skip` others, in a scene where all are blended. */
export function layer(stage: Stage, thread: Thread, ray: usize, skip: i32): f32 {
  const query = thread.query;
  const origin = readTriple(ray, 0);
  const direction = readTriple(ray, 1);
  setFilter(query, 0, 0, false);
  trace(stage.root, origin, direction, FAR, query, thread.stack);
  let hit: Hit = query;
  for (; skip > 0 && hit.face; skip--) hit = nextHit(stage.root, origin, direction, FAR, hit, query, thread.stack);
  return hit.face ? hit.distance : -1;
}
