import { nth } from '../maths/memory';
import { GOLDEN_TURN } from '../maths/random';
import { cosines, minf, tangentOf } from '../maths/scalar';
import {
  add,
  along,
  cross,
  dot,
  dot4,
  max4,
  mul,
  scale,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  zero,
} from '../maths/vector';
import { Surface } from '../surface/surface';
import { directionOf, faceOf, instanceOf, PACKET_SIZE, Quad } from '../trace/packet';
import { tracePacket } from '../trace/packet-traverse';
import { Lighting, LightScratch } from './lighting';
import { isSeeThrough, PUNCTUAL_PASSES, setShadowFilter, transmittance } from './transmittance';

/** A whole packet costs about as much as this many single rays. */
const PACKET_WORTH = 4;

/** The share of a light's disc that can be seen, from at least `rays` rays on a spiral, which `dither` turns and shifts. */
export function softShadow(
  scene: Lighting,
  surface: Surface,
  origin: Vec,
  dither: Vec,
  rays: i32,
  scratch: LightScratch,
): Vec {
  const toLight = scratch.lightSample.direction;
  const distance = scratch.lightSample.distance;
  const spread = scratch.lightSample.spread;
  const packet = scratch.shadowPacket;
  const count = rays < PACKET_WORTH || surface.touchesGlass ? rays : (rays + PACKET_SIZE - 1) & -PACKET_SIZE;
  let seen = zero();
  let passed = zero();
  let dimmed = 0;
  for (let first = 0; first < count; first += PACKET_SIZE) {
    const size = min(count - first, PACKET_SIZE);
    for (let i = 0; i * 4 < size; i++)
      aimAtDisc(nth(packet, i), toLight, spread, surface.geometricNormal, dither, first + i * 4, count);
    const isPacket = size === PACKET_SIZE && !surface.touchesGlass;
    if (isPacket) setShadowFilter(scene, surface, PUNCTUAL_PASSES, scratch);
    if (
      isPacket &&
      tracePacket(scene.root, origin, distance, false, packet, scratch.shadowQuery, scratch.stack) === 0
    ) {
      seen = add(seen, splat(<f32>PACKET_SIZE));
      continue;
    }
    for (let ray = 0; ray < size; ray++) {
      if (isPacket && !faceOf(packet, ray)) {
        seen = add(seen, splat(1));
      } else if (!isPacket || isSeeThrough(instanceOf(packet, ray), faceOf(packet, ray), 0)) {
        // Glass dims neighbouring rays much alike, so one in four is followed through it.
        if (!isPacket || (dimmed++ & 3) === 0)
          passed = transmittance(scene, surface, origin, directionOf(packet, ray), distance, PUNCTUAL_PASSES, scratch);
        seen = add(seen, passed);
      }
    }
  }
  return scale(seen, <f32>1 / <f32>count);
}

/** Aims four rays at points `first` onward of a spiral of `count` points. */
function aimAtDisc(
  quad: Quad,
  toLight: Vec,
  spread: f32,
  geometricNormal: Vec,
  dither: Vec,
  first: i32,
  count: i32,
): void {
  const index = add(splat(<f32>first), f32x4(0, 1, 2, 3));
  const radius = scale(f32x4.sqrt(scale(add(index, splatX(dither)), <f32>1 / <f32>count)), spread);
  const turns = along(splatY(dither), index, GOLDEN_TURN);
  const across = mul(radius, cosines(turns));
  const down = mul(radius, cosines(sub(turns, splat(0.25))));
  const tangent = tangentOf(toLight);
  const bitangent = cross(toLight, tangent);
  // The cosine has already dimmed a light that is low, so the part of it under the horizon is lifted into view.
  const height = dot(toLight, geometricNormal);
  const rise = along(scale(across, dot(tangent, geometricNormal)), down, dot(bitangent, geometricNormal));
  const lift = max4(zero(), sub(splat(minf(height, 0.01) - height), rise));
  quad.x = add(splatX(toLight), dot4(across, down, lift, splatX(tangent), splatX(bitangent), splatX(geometricNormal)));
  quad.y = add(splatY(toLight), dot4(across, down, lift, splatY(tangent), splatY(bitangent), splatY(geometricNormal)));
  quad.z = add(splatZ(toLight), dot4(across, down, lift, splatZ(tangent), splatZ(bitangent), splatZ(geometricNormal)));
}
