import { onDisc } from '../maths/random';
import { square } from '../maths/scalar';
import { add, along, dot, normalize, scale, Vec } from '../maths/vector';
import { facetDensity, smithRoot } from './reflection';
import { Surface } from './surface';

// A rough surface is made of tiny mirrors. A path meets one of those that the eye can see.

/** A surface smoother than this is polished: all its facets face one way. */
const LEAST_ROUGHNESS: f32 = 0.03;

export function isRough(surface: Surface): bool {
  return surface.roughness >= LEAST_ROUGHNESS;
}

function stretchAcross(v: Vec, normal: Vec, factor: f32): Vec {
  return along(scale(v, factor), normal, dot(v, normal) * (<f32>1 - factor));
}

/** A facet's normal, picked by how much of it the eye sees (Dupuy and Benyoub, "Spherical Caps", 2023). */
export function visibleFacet(surface: Surface, first: f32, second: f32): Vec {
  const normal = surface.normal;
  if (!isRough(surface)) return normal;
  // Stretched by the roughness, the facets form a hemisphere, which reflects the eye evenly into a cap of the sphere.
  const alpha = square(surface.roughness);
  const toEye = normalize(stretchAcross(surface.toEye, normal, alpha));
  const height = <f32>1 - first * (<f32>1 + dot(toEye, normal));
  const onCap = along(onDisc(normal, <f32>1 - square(height), second), normal, height);
  return normalize(stretchAcross(add(onCap, toEye), normal, alpha));
}

/** π times the density of the direction in which a visible facet reflects the eye. */
export function reflectedDensity(surface: Surface, facet: Vec): f32 {
  const alpha = square(surface.roughness);
  const eyeCosine = dot(surface.normal, surface.toEye);
  return (facetDensity(surface.normal, facet, alpha) * 0.5) / (eyeCosine + smithRoot(eyeCosine, alpha));
}
