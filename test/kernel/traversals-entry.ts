// AssemblyScript: each way that a render walks the BVH, for a test to call. They give a distance, or −1 for a miss.

import { Render } from '../../src/kernel/film/render';
import { FilmScratch } from '../../src/kernel/film/scratch';
import { field, nth, readTriple, writeLanes } from '../../src/kernel/maths/memory';
import { FAR } from '../../src/kernel/maths/scalar';
import { Hit } from '../../src/kernel/surface/hit';
import { nextHit } from '../../src/kernel/trace/layers';
import { PACKET_SIZE, Quad, readHit } from '../../src/kernel/trace/packet';
import { tracePacket } from '../../src/kernel/trace/packet-traverse';
import { setFilter } from '../../src/kernel/trace/query';
import { trace } from '../../src/kernel/trace/traverse';

export function single(scene: Render, scratch: FilmScratch, ray: usize, tMax: f32, anyHit: bool): f32 {
  const query = scratch.query;
  setFilter(query, 0, 0, anyHit);
  trace(scene.root, readTriple(ray, 0), readTriple(ray, 1), tMax, query, scratch.stack);
  return query.face ? query.distance : -1;
}

/** Traces 16 rays from the first one's origin. `packetDistance` reads the results. */
export function packet(scene: Render, scratch: FilmScratch, rays: usize, tMax: f32, anyHit: bool): void {
  for (let ray = 0; ray < PACKET_SIZE; ray++)
    writeLanes(field(nth(scratch.packet, ray >> 2), offsetof<Quad>('x')), ray & 3, readTriple(rays, ray * 2 + 1));
  setFilter(scratch.query, 0, 0, anyHit);
  tracePacket(scene.root, readTriple(rays, 0), tMax, false, scratch.packet, scratch.query, scratch.stack);
}

export function packetDistance(scratch: FilmScratch, ray: i32): f32 {
  readHit(scratch.packet, ray, scratch.query);
  return scratch.query.face ? scratch.query.distance : -1;
}

/** The distance of the surface after `skip` others, in a scene where all are blended. */
export function layer(scene: Render, scratch: FilmScratch, ray: usize, skip: i32): f32 {
  const query = scratch.query;
  const origin = readTriple(ray, 0);
  const direction = readTriple(ray, 1);
  setFilter(query, 0, 0, false);
  trace(scene.root, origin, direction, FAR, query, scratch.stack);
  let hit: Hit = query;
  for (; skip > 0 && hit.face; skip--) hit = nextHit(scene.root, origin, direction, FAR, hit, query, scratch.stack);
  return hit.face ? hit.distance : -1;
}
