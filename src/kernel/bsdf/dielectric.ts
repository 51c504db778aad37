import { safeSqrt, square } from '../maths/scalar';
import { add, along, dot, negate, normalize, reflect, scale, splat, Vec, withW, zero } from '../maths/vector';
import { clampToward, Surface } from '../surface/surface';
import { fresnelDielectric } from './fresnel';
import { isRough, reflectionPdf } from './ggx';
import { BsdfSample, setDeltaSample } from './sample';

// Glass, smooth or rough (Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007). Light that one
// microfacet sends into another goes on and is not lost, so the lobe's value is its pdf, and it keeps its energy.

@unmanaged
export class Dielectric {
  weight: f32;
  /** What its reflectance is multiplied by. */
  strength: f32;
}

/** The index of refraction on the eye's side over that on the other. */
function etaOf(surface: Surface): f32 {
  const ior = surface.material.ior;
  return surface.isFront || surface.material.thin ? <f32>1 / ior : ior;
}

/** Glass whose index matches the air's bends no ray, however rough it is. */
export function isRoughDielectric(surface: Surface): bool {
  return isRough(surface.roughness) && surface.material.ior > 1.001;
}

/** The share of light that a microfacet reflects. */
export function dielectricReflectance(lobe: Dielectric, surface: Surface, half: Vec): f32 {
  return fresnelDielectric(etaOf(surface), abs<f32>(dot(half, surface.toEye)), lobe.strength);
}

/** The direction in which the rest goes on, by Snell's law. */
export function refract(surface: Surface, half: Vec): Vec {
  if (surface.material.thin) return negate(surface.toEye);
  const eta = etaOf(surface);
  const incident = dot(half, surface.toEye);
  const refracted = safeSqrt(<f32>1 - square(eta) * (<f32>1 - square(incident)));
  return along(scale(surface.toEye, -eta), half, eta * incident - refracted);
}

/** The rough lobe's value, with its pdf in the fourth lane. */
export function evaluateDielectric(lobe: Dielectric, surface: Surface, toLight: Vec): Vec {
  const normal = surface.normal;
  const toEye = surface.toEye;
  const cosine = dot(normal, toLight);
  if (cosine * dot(surface.geometricNormal, toLight) <= 0) return zero();
  let half = normalize(add(cosine > 0 ? toLight : reflect(toLight, normal), toEye));
  let jacobian: f32 = 1;
  if (cosine < 0 && !surface.material.thin) {
    // By Snell's law, only a microfacet along this line bends the one direction into the other.
    const eta = etaOf(surface);
    const line = normalize(along(toLight, toEye, eta));
    half = dot(line, normal) < 0 ? negate(line) : line;
    const eyeSide = dot(toEye, half);
    const lightSide = dot(toLight, half);
    if (!(eyeSide > 0 && lightSide < 0)) return zero();
    // That of refraction over that of reflection.
    jacobian = (eyeSide * lightSide * -4) / square(eyeSide * eta + lightSide);
  }
  const pdf = reflectionPdf(normal, toEye, half, square(surface.roughness)) * jacobian;
  const reflectance = dielectricReflectance(lobe, surface, half);
  return cosine > 0 ? splat(pdf * reflectance) : scale(withW(surface.color, 1), pdf * (<f32>1 - reflectance));
}

/**
 * Reflects off a microfacet or passes through it. A ray that would leave on the wrong side is folded back over the
 * surface, and then this gives false.
 */
export function sampleDielectric(
  surface: Surface,
  half: Vec,
  isTransmitted: bool,
  weight: f32,
  sample: BsdfSample,
): bool {
  let direction = reflect(negate(surface.toEye), half);
  // A rough sheet spreads light as widely as it reflects it.
  if (isTransmitted)
    direction =
      surface.material.thin && isRoughDielectric(surface) ? reflect(direction, surface.normal) : refract(surface, half);
  const side: f32 = isTransmitted ? -1 : 1;
  const outward = scale(surface.geometricNormal, side);
  const isBlocked = dot(direction, outward) <= 0;
  const folded = isBlocked ? clampToward(reflect(direction, outward), outward) : direction;
  setDeltaSample(
    sample,
    normalize(folded),
    scale(isTransmitted ? surface.color : f32x4(1, 1, 1, 0), weight),
    isTransmitted,
  );
  return !isBlocked && dot(direction, surface.normal) * side > 0;
}
