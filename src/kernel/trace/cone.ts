import { nth } from '../maths/memory';
import { add, gather, max4, maxComponent, maxLane, min4, minLane, scale, sub, Vec } from '../maths/vector';
import { QUADS, Quad } from './packet';

/** A box round the directions of a packet's rays, in the space of the BVH being walked. */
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
    lowX = min4(lowX, quad.localX);
    lowY = min4(lowY, quad.localY);
    lowZ = min4(lowZ, quad.localZ);
    highX = max4(highX, quad.localX);
    highY = max4(highY, quad.localY);
    highZ = max4(highZ, quad.localZ);
  }
  cone.low = gather(minLane(lowX), minLane(lowY), minLane(lowZ));
  cone.high = gather(maxLane(highX), maxLane(highY), maxLane(highZ));
  cone.middle = scale(add(cone.low, cone.high), 0.5);
  cone.spread = scale(sub(cone.high, cone.low), 0.5);
  cone.widthPerDistance = maxComponent(cone.spread) * 2;
}
