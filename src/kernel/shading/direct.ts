import { exists } from '../maths/memory';
import { square } from '../maths/scalar';
import { add, along, dot, largest, mul, scale, sub, Vec, withW, wOf, xOf, yOf, zero, zOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { emitterDensity, LightSample, sampleEmitter } from './emitter';
import { isFrosted } from './frost';
import { sampleLamps } from './lamp-sample';
import { nearestTexel } from './panorama';
import { evaluate, isScattering } from './scatter';
import { Passes, transmittance } from './shadow';
import { evenLight, panoramaCoords, Sky } from './sky';
import { panoramaDensity, samplePanoramaLight } from './sky-sample';
import { Surface } from './surface';

// A path finds glowing triangles and the environment map in two ways: by aiming at them, and by following a surface's
// own choice. Each way is weighted by how likely it was (Veach's multiple importance sampling).

function powerHeuristic(density: f32, otherDensity: f32): f32 {
  return <f32>1 / (square(otherDensity / density) + 1);
}

/** The side from which a surface takes light, as `pickEmitter` wants it. */
export function facingOf(surface: Surface): Vec {
  return withW(surface.normal, f32(isFrosted(surface)));
}

/** The light that a surface sends to the eye from the lamps, one glowing triangle and one point of the map. */
export function directLight(stage: Stage, surface: Surface, isImage: bool, random: Vec, thread: Thread): Vec {
  const hasPanorama = exists(stage.sky.levels);
  const hasEmitters = exists(stage.emitters);
  let light = stage.lampCount ? sampleLamps(stage, surface, isImage, random, thread) : zero();
  if (!isScattering(surface)) return light;
  const aim = thread.lightSample;
  if (
    hasEmitters &&
    sampleEmitter(stage.emitters, surface.position, facingOf(surface), xOf(random), yOf(random), thread.pick, aim)
  ) {
    light = add(light, aimedLight(stage, surface, aim, 0, thread));
  }
  if (hasPanorama && samplePanoramaLight(stage.sky, zOf(random), wOf(random), aim)) {
    light = add(light, aimedLight(stage, surface, aim, Passes.Cutaway, thread));
  }
  return light;
}

function aimedLight(stage: Stage, surface: Surface, aim: LightSample, passes: i32, thread: Thread): Vec {
  const reflection = evaluate(surface, aim.direction);
  const light = mul(reflection, aim.light);
  if (!(largest(light) > 0)) return zero();
  const seen = sampleVisibility(stage, surface, aim, passes, thread);
  return scale(mul(light, seen), powerHeuristic(aim.density, wOf(reflection)) / aim.density);
}

export function sampleVisibility(stage: Stage, surface: Surface, aim: LightSample, passes: i32, thread: Thread): Vec {
  const side: f32 = dot(surface.normal, aim.direction) > 0 ? 1 : -2;
  const origin = along(surface.position, surface.flatNormal, surface.clearance * side);
  // The ray starts off the surface, so it is aimed afresh at the point that was picked.
  const shift = scale(sub(surface.position, origin), <f32>1 / aim.distance);
  return transmittance(stage, surface, origin, add(aim.direction, shift), aim.distance, passes, thread);
}

/** The glow of a surface that a path has met, along a direction picked with `density` at `from`. */
export function glowMet(stage: Stage, surface: Surface, from: Vec, facing: Vec, density: f32): Vec {
  const glow = surface.emission;
  const wasAimedAt = density > 0 && largest(glow) > 0 && exists(stage.emitters) && !surface.material.unlit;
  return wasAimedAt
    ? scale(glow, powerHeuristic(density, emitterDensity(stage.emitters, from, facing, surface)))
    : glow;
}

/** Likewise the sky's light. */
export function skyMet(sky: Sky, direction: Vec, density: f32): Vec {
  const light = evenLight(sky, direction, 0);
  if (!exists(sky.levels)) return light;
  const texel = nearestTexel(sky.levels, panoramaCoords(sky, direction));
  return along(light, mul(sky.color, texel), density > 0 ? powerHeuristic(density, panoramaDensity(sky, texel)) : 1);
}
