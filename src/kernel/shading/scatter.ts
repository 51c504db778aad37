import { onDisc, onHemisphere } from '../maths/random';
import { square } from '../maths/scalar';
import {
  add,
  along,
  dot,
  largest,
  negate,
  normalize,
  reflect,
  scale,
  splat,
  Vec,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';
import { glassReflectance, refract } from './glass';
import { diffuseReflection, facetDensity, glossAlbedo, glossFresnel, glossReflection, smithRoot } from './reflection';
import { Surface, tiltToward } from './surface';

// Picks the direction in which a path goes on from a surface. Densities here are π times those per steradian.

/** A direction that a surface has picked. */
@unmanaged
export class Scattered {
  direction: Vec;
  /** What the light from there is multiplied by. */
  weight: Vec;
  /** 0 for mirrors and glass, whose directions light sampling never finds. */
  density: f32;
  passesThrough: bool;
}

/** A gloss smoother than this is a mirror. */
const LEAST_ROUGHNESS: f32 = 0.03;

function glossShare(surface: Surface): f32 {
  return surface.glossGrazing > 0 ? largest(glossAlbedo(surface)) + surface.glossGrazing * 0.05 : 0;
}

function totalShare(surface: Surface): f32 {
  return largest(surface.diffuse) + glossShare(surface) + surface.mirror + surface.glass;
}

function hasRoughGloss(surface: Surface): bool {
  return surface.glossGrazing > 0 && surface.roughness >= LEAST_ROUGHNESS;
}

/** Whether sampling the lights can find any light that this surface reflects. */
export function isScattering(surface: Surface): bool {
  return largest(surface.diffuse) > 0 || hasRoughGloss(surface);
}

/** What the diffuse and rough gloss lobes send to the eye from a direction. The fourth lane: the density of picking it. */
export function evaluate(surface: Surface, toLight: Vec): Vec {
  const cosine = dot(surface.normal, toLight);
  if (cosine <= 0) return zero();
  let reflection = diffuseReflection(surface, cosine);
  let density = largest(surface.diffuse) * cosine;
  if (hasRoughGloss(surface)) {
    const alpha = square(surface.roughness);
    const eyeCosine = dot(surface.normal, surface.toEye);
    const facets = facetDensity(surface.normal, normalize(add(toLight, surface.toEye)), alpha);
    reflection = add(reflection, glossReflection(surface, toLight, cosine, alpha, 0));
    density += (glossShare(surface) * facets * 0.5) / (eyeCosine + smithRoot(eyeCosine, alpha));
  }
  return withW(reflection, density / totalShare(surface));
}

/** A microfacet's normal, picked by how much of it the eye sees (Dupuy and Benyoub, "Spherical Caps", 2023). */
function visibleFacet(surface: Surface, first: f32, second: f32): Vec {
  const normal = surface.normal;
  if (surface.roughness < LEAST_ROUGHNESS) return normal;
  // Stretched by the roughness, the facets form a hemisphere, which reflects the eye evenly into a cap of the sphere.
  const alpha = square(surface.roughness);
  const toEye = normalize(stretchAcross(surface.toEye, normal, alpha));
  const height = <f32>1 - first * (<f32>1 + dot(toEye, normal));
  const onCap = along(onDisc(normal, <f32>1 - square(height), second), normal, height);
  return normalize(stretchAcross(add(onCap, toEye), normal, alpha));
}

function stretchAcross(v: Vec, normal: Vec, factor: f32): Vec {
  return along(scale(v, factor), normal, dot(v, normal) * (<f32>1 - factor));
}

/** Folds a direction that points to the wrong side of a surface back over it. */
function onSide(direction: Vec, side: Vec): Vec {
  return tiltToward(dot(direction, side) < 0 ? reflect(direction, side) : direction, side);
}

/** Picks a lobe by random z and a direction by x and y. Gives false if the path ends here. */
export function scatter(surface: Surface, random: Vec, scattered: Scattered): bool {
  const total = totalShare(surface);
  const diffuse = largest(surface.diffuse);
  const gloss = glossShare(surface);
  const choice = zOf(random) * total;
  const incoming = negate(surface.toEye);
  scattered.density = 0;
  scattered.passesThrough = false;
  scattered.weight = splat(total);

  if (choice < surface.glass) {
    // Light that another facet would block is folded back, not lost, so that frosted glass keeps its energy.
    const facet = visibleFacet(surface, xOf(random), yOf(random));
    scattered.passesThrough = choice >= surface.glass * glassReflectance(surface, facet);
    if (scattered.passesThrough) {
      scattered.direction = onSide(refract(surface, facet), negate(surface.flatNormal));
      scattered.weight = scale(surface.color, total);
    } else {
      scattered.direction = onSide(reflect(incoming, facet), surface.flatNormal);
    }
    return true;
  }

  const isMirror = choice < surface.glass + surface.mirror;
  const isGloss = !isMirror && choice < surface.glass + surface.mirror + gloss;
  if (isMirror || (isGloss && !hasRoughGloss(surface))) {
    scattered.direction = tiltToward(reflect(incoming, surface.normal), surface.flatNormal);
    if (isGloss) scattered.weight = scale(glossFresnel(surface, dot(surface.normal, surface.toEye)), total / gloss);
    return true;
  }
  if (!isGloss && diffuse === 0) return false;

  const direction = isGloss
    ? reflect(incoming, visibleFacet(surface, xOf(random), yOf(random)))
    : onHemisphere(surface.normal, xOf(random), yOf(random));
  scattered.direction = normalize(direction);
  const reflection = evaluate(surface, scattered.direction);
  scattered.density = wOf(reflection);
  scattered.weight = scale(reflection, <f32>1 / scattered.density);
  return scattered.density > 0;
}
