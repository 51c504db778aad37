import { square } from '../maths/scalar';
import { add, along, dot, negate, normalize, reflect, scale, splat, Vec, withW, zero } from '../maths/vector';
import { isRough, reflectedDensity } from './facet';
import { glassReflectance, indexRatio, refract } from './glass';
import { Surface } from './surface';

// Rough glass (Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007). Light that one facet
// sends into another goes on and is not lost, so the glass passes on exactly as much as it picks, and keeps its energy.

/** Glass whose index matches the air's bends no ray, however rough it is. */
export function isFrosted(surface: Surface): bool {
  return surface.glass > 0 && isRough(surface) && surface.material.ior > 1.001;
}

/** Where the eye looks through a facet. A thin frosted sheet spreads light as widely as it reflects it. */
export function throughFacet(surface: Surface, facet: Vec): Vec {
  if (!surface.material.thin || !isFrosted(surface)) return refract(surface, facet);
  return reflect(reflect(negate(surface.toEye), facet), surface.normal);
}

/** What frosted glass sends to the eye from a direction. The fourth lane: the density of picking it. */
export function evaluateFrost(surface: Surface, toLight: Vec): Vec {
  const toEye = surface.toEye;
  const cosine = dot(surface.normal, toLight);
  if (cosine * dot(surface.flatNormal, toLight) <= 0) return zero();
  if (cosine > 0) {
    const facet = normalize(add(toLight, toEye));
    return splat(reflectedDensity(surface, facet) * glassReflectance(surface, facet));
  }
  if (surface.material.thin) {
    const facet = normalize(add(reflect(toLight, surface.normal), toEye));
    return tinted(surface, facet, reflectedDensity(surface, facet));
  }

  // By Snell's law, only a facet along this line bends the one direction into the other.
  const ratio = indexRatio(surface);
  const line = normalize(along(toLight, toEye, ratio));
  const facet = dot(line, surface.normal) < 0 ? negate(line) : line;
  const eyeSide = dot(toEye, facet);
  const lightSide = dot(toLight, facet);
  if (!(eyeSide > 0 && lightSide < 0)) return zero();
  // How much more tightly refraction gathers directions than reflection does.
  const gathering = (eyeSide * lightSide * -4) / square(eyeSide * ratio + lightSide);
  return tinted(surface, facet, reflectedDensity(surface, facet) * gathering);
}

function tinted(surface: Surface, facet: Vec, density: f32): Vec {
  return scale(withW(surface.color, 1), density * (<f32>1 - glassReflectance(surface, facet)));
}
