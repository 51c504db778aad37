import { Camera, isPinhole, widthAt } from '../camera';
import { nth } from '../maths/memory';
import {
  absolute,
  add,
  along,
  dot4,
  max4,
  maxComponent,
  maxLane,
  min4,
  minLane,
  mul,
  scale,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  wOf,
  xOf,
  zero,
} from '../maths/vector';
import { Trait } from '../surface/material';
import { aim, allHaveHit, directionOf, faceOf, instanceOf, PACKET_SIZE, QUADS, Quad } from '../trace/packet';
import { tracePacket } from '../trace/packet-traverse';
import { setFilter } from '../trace/query';
import { HOLES } from './light-buffer';
import { Lighting, LightScratch, Verdicts } from './lighting';
import { PunctualLight } from './punctual';
import { isSeeThrough } from './transmittance';

// Hard shadows, traced backward from the light as one packet. For points that lie close together, a sun is as good as a
// point light far off above them: a shadow's edge moves by their spread times the blocker's share of the way.

/** From more than this many times the camera's distance, a light's aim is too rough. */
const MAX_RANGE: f32 = 30;
/** Nothing in the kernel's space is farther apart. */
const WORLD_SIZE: f32 = 2;
/** In pixel widths, along the line of sight. */
const MAX_DEPTH: f32 = 24;

/** Looks from each light at the 16 points that the camera's packet has hit. */
export function judgeShadows(scene: Lighting, scratch: LightScratch): void {
  for (let i = 0; scene.shadows && i < scene.lightCount; i++) {
    const light = nth(scene.lights, i);
    if (light.slot >= 0) judge(scene, light, nth(scratch.verdicts, light.slot), scratch);
  }
}

function judge(scene: Lighting, light: PunctualLight, verdicts: Verdicts, scratch: LightScratch): void {
  verdicts.lit = 0;
  verdicts.shadowed = 0;
  if (!isPinhole(scene.camera) || !allHaveHit(scratch.packet)) return;
  const range = xOf(scratch.packet.distance) * MAX_RANGE;
  if (light.isDistant && (range < WORLD_SIZE || !isOnOneSlope(scene.camera, scratch.packet))) return;
  const origin = light.isDistant
    ? along(middleOf(scene.camera, scratch.packet), light.position, range)
    : light.position;
  const toCamera = sub(scene.camera.position, origin);
  if (!light.isDistant && maxComponent(absolute(toCamera)) > range) return;
  const packet = scratch.shadowPacket;
  let farthest = zero();
  for (let i = 0; i < QUADS; i++) {
    const seen = nth(scratch.packet, i);
    const x = add(splatX(toCamera), mul(seen.x, seen.distance));
    const y = add(splatY(toCamera), mul(seen.y, seen.distance));
    const z = add(splatZ(toCamera), mul(seen.z, seen.distance));
    aim(nth(packet, i), x, y, z);
    nth(packet, i).target = f32x4.sqrt(dot4(x, y, z, x, y, z));
    farthest = max4(farthest, nth(packet, i).target);
  }
  const tMax = xOf(maxLane(farthest)) * 1.001;
  setFilter(scratch.shadowQuery, HOLES, HOLES, false);
  tracePacket(scene.root, origin, tMax, false, packet, scratch.shadowQuery, scratch.stack);

  for (let i = 0; i < QUADS; i++) {
    const seen = nth(scratch.packet, i);
    const quad = nth(packet, i);
    const isSame = v128.and(i32x4.eq(quad.face, seen.face), i32x4.eq(quad.instance, seen.instance));
    verdicts.lit |= i32x4.bitmask(isSame) << (i * 4);
    const isBlocked = v128.andnot(f32x4.lt(quad.distance, scale(quad.target, 0.998)), isSame);
    for (let lanes = i32x4.bitmask(isBlocked); lanes; lanes &= lanes - 1) {
      const lane = ctz(lanes);
      if (!isSeeThrough(instanceOf(quad, lane), faceOf(quad, lane), scene.isCutaway ? Trait.OneSided : 0))
        verdicts.shadowed |= 1 << (i * 4 + lane);
    }
  }
}

function isOnOneSlope(camera: Camera, packet: Quad): bool {
  let nearest = packet.distance;
  let farthest = nearest;
  for (let i = 1; i < QUADS; i++) {
    nearest = min4(nearest, nth(packet, i).distance);
    farthest = max4(farthest, nth(packet, i).distance);
  }
  return xOf(sub(maxLane(farthest), minLane(nearest))) < widthAt(camera, xOf(nearest)) * MAX_DEPTH;
}

/** Halfway between the first and the last hit. */
function middleOf(camera: Camera, packet: Quad): Vec {
  const first = scale(directionOf(packet, 0), xOf(packet.distance));
  return along(
    camera.position,
    along(first, directionOf(packet, PACKET_SIZE - 1), wOf(nth(packet, QUADS - 1).distance)),
    0.5,
  );
}
