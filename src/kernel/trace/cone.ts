import { nth } from '../maths/memory';
import { add, gather, highestLane, largest, lower, lowestLane, scale, sub, upper, Vec } from '../maths/vector';
import { QUADS, Quad } from './packet';

/** A box round the directions of a packet's rays, in the space of the tree being walked. */
@unmanaged
export class Cone {
  low: Vec;
  high: Vec;
  /** The same box as middle ± spread. */
  middle: Vec;
  spread: Vec;
  widthPerDistance: f32;
}

export function measureCone(packet: Quad, cone: Cone): void {
  let lowX = packet.localX;
  let lowY = packet.localY;
  let lowZ = packet.localZ;
  let highX = lowX;
  let highY = lowY;
  let highZ = lowZ;
  for (let i = 1; i < QUADS; i++) {
    const quad = nth(packet, i);
    lowX = lower(lowX, quad.localX);
    lowY = lower(lowY, quad.localY);
    lowZ = lower(lowZ, quad.localZ);
    highX = upper(highX, quad.localX);
    highY = upper(highY, quad.localY);
    highZ = upper(highZ, quad.localZ);
  }
  cone.low = gather(lowestLane(lowX), lowestLane(lowY), lowestLane(lowZ));
  cone.high = gather(highestLane(highX), highestLane(highY), highestLane(highZ));
  cone.middle = scale(add(cone.low, cone.high), 0.5);
  cone.spread = scale(sub(cone.high, cone.low), 0.5);
  cone.widthPerDistance = largest(cone.spread) * 2;
}
