import { Instance } from '../bvh/instance';
import { addressOf, field, nth, read, readLanes, write } from '../maths/memory';
import { div, dot4, Four, mul, splat, splatX, splatY, splatZ, Vec, zero } from '../maths/vector';
import { Face, Hit } from '../surface/hit';
import { Query } from './query';

export const PACKET_SIZE = 16;
export const QUADS = PACKET_SIZE / 4;

/** Four rays side by side, and what they have hit. A packet is four of these. */
@unmanaged
export class Quad {
  /** Directions in the world. */
  x: Four;
  y: Four;
  z: Four;
  /** The same in the space of the BVH being walked. */
  localX: Four;
  localY: Four;
  localZ: Four;
  distance: Four;
  tolerance: Four;
  /** For the caller's use: how far each ray is meant to go. */
  target: Four;
  u: Four;
  v: Four;
  face: Four;
  instance: Four;
}

/** The address of one of a quad's fields, for the quad that holds a ray. */
function lanesFor(packet: Quad, ray: i32, offset: usize): usize {
  return field(nth(packet, ray >> 2), offset);
}

/** Points a quad's rays along four vectors of any length. */
export function aim(quad: Quad, x: Four, y: Four, z: Four): void {
  const toUnit = div(splat(1), f32x4.sqrt(dot4(x, y, z, x, y, z)));
  quad.x = mul(x, toUnit);
  quad.y = mul(y, toUnit);
  quad.z = mul(z, toUnit);
}

/** Points them along a `first` + b `second` + c `third`. */
export function aimInFrame(quad: Quad, a: Four, b: Four, c: Four, first: Vec, second: Vec, third: Vec): void {
  quad.x = dot4(a, b, c, splatX(first), splatX(second), splatX(third));
  quad.y = dot4(a, b, c, splatY(first), splatY(second), splatY(third));
  quad.z = dot4(a, b, c, splatZ(first), splatZ(second), splatZ(third));
}

export function clearHits(packet: Quad, tMax: f32): void {
  for (let i = 0; i < QUADS; i++) {
    nth(packet, i).distance = splat(tMax);
    nth(packet, i).tolerance = zero();
    nth(packet, i).face = zero();
    nth(packet, i).instance = zero();
  }
}

export function allHaveHit(packet: Quad): bool {
  const firstHalf = i32x4.min_u(packet.face, nth(packet, 1).face);
  return i32x4.all_true(i32x4.min_u(firstHalf, i32x4.min_u(nth(packet, 2).face, nth(packet, 3).face)));
}

export function directionOf(packet: Quad, ray: i32): Vec {
  return readLanes(lanesFor(packet, ray, offsetof<Quad>('x')), ray & 3);
}

export function localDirectionOf(packet: Quad, ray: i32): Vec {
  return readLanes(lanesFor(packet, ray, offsetof<Quad>('localX')), ray & 3);
}

export function faceOf(packet: Quad, ray: i32): Face {
  return read<Face>(lanesFor(packet, ray, offsetof<Quad>('face')), ray & 3);
}

export function instanceOf(packet: Quad, ray: i32): Instance {
  return read<Instance>(lanesFor(packet, ray, offsetof<Quad>('instance')), ray & 3);
}

export function readHit(packet: Quad, ray: i32, hit: Query): void {
  const lane = ray & 3;
  hit.distance = read<f32>(lanesFor(packet, ray, offsetof<Quad>('distance')), lane);
  hit.tolerance = read<f32>(lanesFor(packet, ray, offsetof<Quad>('tolerance')), lane);
  hit.limit = hit.distance + hit.tolerance;
  hit.u = read<f32>(lanesFor(packet, ray, offsetof<Quad>('u')), lane);
  hit.v = read<f32>(lanesFor(packet, ray, offsetof<Quad>('v')), lane);
  hit.face = faceOf(packet, ray);
  hit.instance = instanceOf(packet, ray);
  hit.isReflection = false;
}

export function writeHit(packet: Quad, ray: i32, hit: Hit): void {
  const lane = ray & 3;
  write<f32>(lanesFor(packet, ray, offsetof<Quad>('distance')), lane, hit.distance);
  write<f32>(lanesFor(packet, ray, offsetof<Quad>('tolerance')), lane, hit.tolerance);
  write<f32>(lanesFor(packet, ray, offsetof<Quad>('u')), lane, hit.u);
  write<f32>(lanesFor(packet, ray, offsetof<Quad>('v')), lane, hit.v);
  write<Face>(lanesFor(packet, ray, offsetof<Quad>('face')), lane, hit.face);
  write<usize>(lanesFor(packet, ray, offsetof<Quad>('instance')), lane, hit.face ? addressOf(hit.instance) : 0);
}
