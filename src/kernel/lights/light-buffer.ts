import { addressOf, nth, read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import { absolute, add, along, scale, splat, sub, sum, Vec, xOf, yOf, zOf } from '../maths/vector';
import { Trait } from '../surface/material';
import { Surface } from '../surface/surface';
import { aim, faceOf, instanceOf, PACKET_SIZE, QUADS } from '../trace/packet';
import { tracePacket } from '../trace/packet-traverse';
import { setFilter } from '../trace/query';
import { Lighting, LightScratch } from './lighting';
import { PunctualLight } from './punctual';

// A surface is lit if it is what its light sees. Rays from a point light share an origin, so asking the light, in packets,
// is far cheaper than a shadow ray from each surface. Whatever that leaves in doubt still gets that ray.

export const HOLES = Trait.Masked | Trait.Shadowless;

const UNKNOWN: u64 = 0;
const MIXED: u64 = 1;

function sightingOf(instance: usize, face: usize): u64 {
  return ((<u64>instance) << 32) | <u64>face;
}

/** Whether a surface's triangle is all that the light sees in its direction (after Haines and Greenberg's light buffer). */
export function isLitByBuffer(
  scene: Lighting,
  light: PunctualLight,
  surface: Surface,
  toLight: Vec,
  scratch: LightScratch,
): bool {
  const buffer = light.buffer;
  const half = <f32>buffer.size * 0.5;
  const point = along(splat(half), toLight, (half * -0.99999) / sum(absolute(toLight)));
  const x = <i32>xOf(point);
  const y = <i32>yOf(point);
  const isBehind = zOf(toLight) > 0;
  const cell = (i32(isBehind) * buffer.size + y) * buffer.size + x;
  // Two threads may both look. They see the same.
  if (read<u64>(buffer.cells, cell) === UNKNOWN)
    write<u64>(buffer.cells, cell, lookThroughCell(scene, light, x, y, isBehind, scratch));
  return read<u64>(buffer.cells, cell) === sightingOf(addressOf(surface.instance), surface.face);
}

function lookThroughCell(
  scene: Lighting,
  light: PunctualLight,
  x: i32,
  y: i32,
  isBehind: bool,
  scratch: LightScratch,
): u64 {
  const packet = scratch.shadowPacket;
  const step = <f32>2 / <f32>light.buffer.size;
  // A little past the cell's edges, to cover the rounding in finding it.
  const spacing = f32x4(-0.01, 0.33, 0.67, 1.01);
  const across = along(splat(<f32>x * step - 1), spacing, step);
  for (let row = 0; row < QUADS; row++) {
    const down = splat((<f32>y + <f32>row * 0.34 - 0.01) * step - 1);
    aim(nth(packet, row), across, down, scale(sub(splat(1), add(absolute(across), absolute(down))), isBehind ? -1 : 1));
  }
  setFilter(scratch.shadowQuery, HOLES, HOLES, false);
  if (tracePacket(scene.root, light.position, FAR, true, packet, scratch.shadowQuery, scratch.stack) !== 1)
    return MIXED;
  for (let ray = 0; ray < PACKET_SIZE; ray++) {
    if (faceOf(packet, ray)) return sightingOf(addressOf(instanceOf(packet, ray)), faceOf(packet, ray));
  }
  return MIXED;
}
