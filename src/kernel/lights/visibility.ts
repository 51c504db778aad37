import { exists, nth } from '../maths/memory';
import { saturate } from '../maths/scalar';
import { add, along, dot, scale, splat, sub, Vec, zero } from '../maths/vector';
import { normalOf } from '../surface/hit';
import { terminatorOffset } from '../surface/normal';
import { offsetOrigin, Surface } from '../surface/surface';
import { isLitByBuffer } from './light-buffer';
import { Lighting, LightScratch, MAX_PROBED_LIGHTS } from './lighting';
import { PunctualLight } from './punctual';
import { softShadow } from './soft-shadow';
import { Passes, PUNCTUAL_PASSES, transmittance } from './transmittance';

// Each of these gives the share, by colour, of `scratch.lightSample` that reaches a surface.

/** A triangle is near the shadow terminator when the cosine of its angle to the light is under this. */
const TERMINATOR: f32 = 0.3;

/** `dither` and `rays` shape a soft shadow's pattern. */
export function punctualVisibility(
  scene: Lighting,
  light: PunctualLight,
  surface: Surface,
  dither: Vec,
  rays: i32,
  scratch: LightScratch,
): Vec {
  const sample = scratch.lightSample;
  const height = dot(surface.geometricNormal, sample.direction);
  if (scratch.verdictBit) {
    if (scratch.probedShadows & light.probeBit) return splat(1);
    if ((scratch.probedShadows >> MAX_PROBED_LIGHTS) & light.probeBit) return zero();
  }
  if (light.slot >= 0 && height > 0) {
    const verdicts = nth(scratch.verdicts, light.slot);
    if (verdicts.lit & scratch.verdictBit) return splat(1);
    if (verdicts.shadowed & scratch.verdictBit && height >= TERMINATOR) return zero();
    if (exists(light.buffer) && isLitByBuffer(scene, light, surface, sample.direction, scratch)) return splat(1);
  }
  const origin = shadowOrigin(surface, height);
  return sample.spread > 0 && scene.softShadows
    ? softShadow(scene, surface, origin, dither, rays, scratch)
    : transmittance(scene, surface, origin, sample.direction, sample.distance, PUNCTUAL_PASSES, scratch);
}

/** Near a smooth mesh's terminator, shadow rays start from the curved surface that the mesh stands for. */
function shadowOrigin(surface: Surface, height: f32): Vec {
  const nearness = (TERMINATOR - height) * 5;
  if (nearness <= 0 || !surface.instance.geometry.normals) return offsetOrigin(surface);
  const facing = scale(normalOf(surface.face), surface.isFront ? 1 : -1);
  const lift = terminatorOffset(surface.instance, surface.face, surface.u, surface.v, facing);
  return along(offsetOrigin(surface), lift, saturate(nearness));
}

/** For a point of an emitter or the environment. */
export function sampleVisibility(scene: Lighting, surface: Surface, passes: i32, scratch: LightScratch): Vec {
  const sample = scratch.lightSample;
  const side: f32 = dot(surface.normal, sample.direction) > 0 ? 1 : -2;
  const origin = along(surface.position, surface.geometricNormal, surface.rayOffset * side);
  // The ray starts off the surface, so it is aimed afresh at the point that was picked.
  const shift = scale(sub(surface.position, origin), <f32>1 / sample.distance);
  return transmittance(scene, surface, origin, add(sample.direction, shift), sample.distance, passes, scratch);
}

/** For a punctual light behind a surface with diffuse transmission. Without paths, it must shine through a wall's other side too. */
export function backlightVisibility(scene: Lighting, surface: Surface, scratch: LightScratch): Vec {
  return sampleVisibility(scene, surface, PUNCTUAL_PASSES | (scene.isPathTraced ? 0 : Passes.Translucent), scratch);
}
