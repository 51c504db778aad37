import { Bsdf, Lobe } from '../bsdf/bsdf';
import { emitterPdf } from '../lights/emitters';
import { Environment, environmentCoords, uniformRadiance } from '../lights/environment';
import { environmentPdf } from '../lights/environment-sampling';
import { nearestTexel } from '../lights/equirect';
import { Lighting } from '../lights/lighting';
import { exists } from '../maths/memory';
import { square } from '../maths/scalar';
import { along, maxComponent, mul, scale, Vec, withW } from '../maths/vector';
import { Surface } from '../surface/surface';

// Multiple importance sampling (Veach and Guibas, 1995). A path finds emitters and the environment map in two ways: by
// sampling the light, and by sampling the BSDF. Each way is weighted by how likely it was.

export function powerHeuristic(pdf: f32, otherPdf: f32): f32 {
  return <f32>1 / (square(otherPdf / pdf) + 1);
}

/** The side from which a BSDF takes light, as `pickEmitter` wants it. */
export function facingOf(bsdf: Bsdf): Vec {
  return withW(bsdf.surface.normal, f32((bsdf.lobes & (Lobe.RoughDielectric | Lobe.DiffuseTransmission)) !== 0));
}

/** The weighted emission of a surface that a path has met, along a direction that was picked with `pdf` at `from`. */
export function emissionAtHit(scene: Lighting, surface: Surface, from: Vec, facing: Vec, pdf: f32): Vec {
  const emission = surface.emission;
  const wasSampled = pdf > 0 && maxComponent(emission) > 0 && exists(scene.emitters) && !surface.material.unlit;
  return wasSampled
    ? scale(emission, powerHeuristic(pdf, emitterPdf(scene.emitters, from, facing, surface)))
    : emission;
}

/** Likewise the environment's. */
export function radianceAtMiss(environment: Environment, direction: Vec, pdf: f32): Vec {
  const light = uniformRadiance(environment, direction, 0);
  if (!exists(environment.map)) return light;
  const texel = nearestTexel(environment.map, environmentCoords(environment, direction));
  return along(light, mul(environment.color, texel), weightOfTexel(environment, texel, pdf));
}

/** That weight alone. */
export function weightAtMiss(environment: Environment, direction: Vec, pdf: f32): f32 {
  if (!exists(environment.map)) return 1;
  return weightOfTexel(environment, nearestTexel(environment.map, environmentCoords(environment, direction)), pdf);
}

function weightOfTexel(environment: Environment, texel: Vec, pdf: f32): f32 {
  return pdf > 0 ? powerHeuristic(pdf, environmentPdf(environment, texel)) : 1;
}
