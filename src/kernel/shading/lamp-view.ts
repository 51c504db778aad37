import { isPinhole } from '../film/camera';
import { addressOf, nth, read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  dot4,
  highestLane,
  largest,
  mul,
  scale,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  sum,
  upper,
  Vec,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { aim, allHaveHit, faceOf, instanceOf, PACKET_SIZE, QUADS } from '../trace/packet';
import { tracePacket } from '../trace/packet-traverse';
import { setFilter } from '../trace/query';
import { Lamp } from './lamp';
import { Trait } from './material';
import { isSeeThrough } from './shadow';
import { Surface } from './surface';

// A surface is lit if it is what its lamp sees. Rays from a point lamp share an origin, so asking the lamp, in packets,
// is far cheaper than a shadow ray from each surface. Whatever these two ways leave in doubt still gets that ray.

/** Only this many lamps have a view. */
export const MOST_VIEWS = 8;

/** What a lamp with hard shadows has seen: a grid of cells over an octahedron round it, filled in as they are needed. */
@unmanaged
export class LampView {
  /** Two squares of `size` × `size` cells, for +z and −z. A cell holds an instance and a face, or UNKNOWN or MIXED. */
  cells: usize;
  size: i32;
  /** Where a thread keeps its verdicts on this lamp. */
  slot: i32;
}

const UNKNOWN: u64 = 0;
const MIXED: u64 = 1;

function sightingOf(instance: usize, face: usize): u64 {
  return ((<u64>instance) << 32) | <u64>face;
}

/** Whether a surface's triangle is all that the lamp sees in its direction (after Haines and Greenberg's light buffer). */
export function isAloneInView(stage: Stage, lamp: Lamp, surface: Surface, toLight: Vec, thread: Thread): bool {
  const view = lamp.view;
  const half = <f32>view.size * 0.5;
  const point = along(splat(half), toLight, (half * -0.99999) / sum(absolute(toLight)));
  const x = <i32>xOf(point);
  const y = <i32>yOf(point);
  const isBehind = zOf(toLight) > 0;
  const cell = (i32(isBehind) * view.size + y) * view.size + x;
  // Two threads may both look. They see the same.
  if (read<u64>(view.cells, cell) === UNKNOWN)
    write<u64>(view.cells, cell, lookThroughCell(stage, lamp, x, y, isBehind, thread));
  return read<u64>(view.cells, cell) === sightingOf(addressOf(surface.instance), surface.face);
}

function lookThroughCell(stage: Stage, lamp: Lamp, x: i32, y: i32, isBehind: bool, thread: Thread): u64 {
  const packet = thread.shadowPacket;
  const step = <f32>2 / <f32>lamp.view.size;
  // A little past the cell's edges, to cover the rounding in finding it.
  const spacing = f32x4(-0.01, 0.33, 0.67, 1.01);
  const across = along(splat(<f32>x * step - 1), spacing, step);
  for (let row = 0; row < QUADS; row++) {
    const down = splat((<f32>y + <f32>row * 0.34 - 0.01) * step - 1);
    aim(nth(packet, row), across, down, scale(sub(splat(1), add(absolute(across), absolute(down))), isBehind ? -1 : 1));
  }
  setFilter(thread.shadowQuery, Trait.Masked, Trait.Masked, false);
  if (tracePacket(stage.root, lamp.position, FAR, true, packet, thread.shadowQuery, thread.stack) !== 1) return MIXED;
  for (let ray = 0; ray < PACKET_SIZE; ray++) {
    if (faceOf(packet, ray)) return sightingOf(addressOf(instanceOf(packet, ray)), faceOf(packet, ray));
  }
  return MIXED;
}

/** For one lamp, a bit for each ray of the camera's packet: whether its hit is certainly lit, or certainly in shadow. */
@unmanaged
export class Verdicts {
  lit: i32;
  shadowed: i32;
}

/** Looks from each lamp at the 16 points that the camera's packet has hit. */
export function judgeShadows(stage: Stage, thread: Thread): void {
  for (let i = 0; stage.shadows && i < stage.lampCount; i++) {
    const lamp = nth(stage.lamps, i);
    if (addressOf(lamp.view)) judge(stage, lamp, nth(thread.verdicts, lamp.view.slot), thread);
  }
}

function judge(stage: Stage, lamp: Lamp, verdicts: Verdicts, thread: Thread): void {
  verdicts.lit = 0;
  verdicts.shadowed = 0;
  if (!isPinhole(stage.camera) || !allHaveHit(thread.packet)) return;
  const toCamera = sub(stage.camera.position, lamp.position);
  // From much farther away than the camera, the lamp's aim is too rough.
  if (largest(absolute(toCamera)) > xOf(thread.packet.distance) * 30) return;
  const packet = thread.shadowPacket;
  let farthest = zero();
  for (let i = 0; i < QUADS; i++) {
    const seen = nth(thread.packet, i);
    const x = add(splatX(toCamera), mul(seen.x, seen.distance));
    const y = add(splatY(toCamera), mul(seen.y, seen.distance));
    const z = add(splatZ(toCamera), mul(seen.z, seen.distance));
    aim(nth(packet, i), x, y, z);
    nth(packet, i).target = f32x4.sqrt(dot4(x, y, z, x, y, z));
    farthest = upper(farthest, nth(packet, i).target);
  }
  const reach = xOf(highestLane(farthest)) * 1.001;
  setFilter(thread.shadowQuery, Trait.Masked, Trait.Masked, false);
  tracePacket(stage.root, lamp.position, reach, false, packet, thread.shadowQuery, thread.stack);

  for (let i = 0; i < QUADS; i++) {
    const seen = nth(thread.packet, i);
    const quad = nth(packet, i);
    const isSame = v128.and(i32x4.eq(quad.face, seen.face), i32x4.eq(quad.instance, seen.instance));
    verdicts.lit |= i32x4.bitmask(isSame) << (i * 4);
    const isBlocked = v128.andnot(f32x4.lt(quad.distance, scale(quad.target, 0.998)), isSame);
    for (let lanes = i32x4.bitmask(isBlocked); lanes; lanes &= lanes - 1) {
      const lane = ctz(lanes);
      if (!isSeeThrough(instanceOf(quad, lane), faceOf(quad, lane), stage.isCutaway ? Trait.OneSided : 0))
        verdicts.shadowed |= 1 << (i * 4 + lane);
    }
  }
}
