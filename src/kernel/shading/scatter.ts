import { onHemisphere } from '../maths/random';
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
import { isRough, reflectedDensity, visibleFacet } from './facet';
import { evaluateFrost, isFrosted, throughFacet } from './frost';
import { glassReflectance } from './glass';
import { diffuseReflection, glossAlbedo, glossFresnel, glossReflection } from './reflection';
import { Surface, tiltToward } from './surface';

// Picks the direction in which a path goes on from a surface. Densities here are π times those per steradian.

/** A direction that a surface has picked. */
@unmanaged
export class Scattered {
  direction: Vec;
  /** What the light from there is multiplied by. */
  weight: Vec;
  /** 0 for a direction that aiming at lights never finds. */
  density: f32;
  passesThrough: bool;
  /** Whether it comes from a mirror or clear glass, which show an image. */
  isSharp: bool;
}

/** Each lobe is picked in proportion to its share. A faint gloss gets more than its due, since it shows bright lights. */
function glossShare(surface: Surface): f32 {
  return surface.glossGrazing > 0 ? largest(glossAlbedo(surface)) + surface.glossGrazing * 0.05 : 0;
}

function totalShare(surface: Surface, gloss: f32): f32 {
  return largest(surface.diffuse) + gloss + surface.mirror + surface.glass;
}

function hasRoughGloss(surface: Surface): bool {
  return surface.glossGrazing > 0 && isRough(surface);
}

/** Whether aiming at lights can find any light that this surface passes on. */
export function isScattering(surface: Surface): bool {
  return largest(surface.diffuse) > 0 || hasRoughGloss(surface) || isFrosted(surface);
}

/** About the colour of the lobes that show no image. The fourth lane: the chance of picking one of them. */
export function roughAlbedo(surface: Surface): Vec {
  const gloss = glossShare(surface);
  let albedo = withW(surface.diffuse, largest(surface.diffuse));
  if (hasRoughGloss(surface)) albedo = add(albedo, withW(glossAlbedo(surface), gloss));
  if (isFrosted(surface)) albedo = along(albedo, withW(surface.color, 1), surface.glass);
  return wOf(albedo) > 0 ? withW(albedo, wOf(albedo) / totalShare(surface, gloss)) : zero();
}

/** What those lobes send to the eye from a direction. The fourth lane: the density of picking it. */
export function evaluate(surface: Surface, toLight: Vec): Vec {
  const gloss = glossShare(surface);
  const cosine = dot(surface.normal, toLight);
  let total = isFrosted(surface) ? scale(evaluateFrost(surface, toLight), surface.glass) : zero();
  if (cosine > 0) {
    total = add(total, withW(diffuseReflection(surface, cosine), largest(surface.diffuse) * cosine));
    if (hasRoughGloss(surface)) {
      const reflection = glossReflection(surface, toLight, cosine, square(surface.roughness), 0);
      total = add(total, withW(reflection, gloss * reflectedDensity(surface, normalize(add(toLight, surface.toEye)))));
    }
  }
  return withW(total, wOf(total) / totalShare(surface, gloss));
}

/** Picks a lobe by random z and a direction by x and y. Gives false if the path ends here. */
export function scatter(surface: Surface, random: Vec, scattered: Scattered): bool {
  const gloss = glossShare(surface);
  const total = totalShare(surface, gloss);
  const choice = zOf(random) * total;
  scattered.density = 0;
  scattered.weight = splat(total);
  if (choice < surface.glass) return scatterInGlass(surface, random, choice / surface.glass, scattered);

  const incoming = negate(surface.toEye);
  const isMirror = choice < surface.glass + surface.mirror;
  const isGloss = !isMirror && choice < surface.glass + surface.mirror + gloss;
  scattered.passesThrough = false;
  scattered.isSharp = isMirror || (isGloss && !isRough(surface));
  if (scattered.isSharp) {
    scattered.direction = tiltToward(reflect(incoming, surface.normal), surface.flatNormal);
    if (isGloss) scattered.weight = scale(glossFresnel(surface, dot(surface.normal, surface.toEye)), total / gloss);
    return true;
  }
  const direction = isGloss
    ? reflect(incoming, visibleFacet(surface, xOf(random), yOf(random)))
    : onHemisphere(surface.normal, xOf(random), yOf(random));
  return dot(direction, surface.normal) > 0 && weigh(surface, direction, scattered);
}

function scatterInGlass(surface: Surface, random: Vec, choice: f32, scattered: Scattered): bool {
  const facet = visibleFacet(surface, xOf(random), yOf(random));
  const passesThrough = choice >= glassReflectance(surface, facet);
  const direction = passesThrough ? throughFacet(surface, facet) : reflect(negate(surface.toEye), facet);
  const side: f32 = passesThrough ? -1 : 1;
  const outward = scale(surface.flatNormal, side);
  const isBlocked = dot(direction, outward) <= 0;
  scattered.passesThrough = passesThrough;
  scattered.isSharp = !isFrosted(surface);
  if (!scattered.isSharp && !isBlocked && dot(direction, surface.normal) * side > 0) {
    return weigh(surface, direction, scattered);
  }
  // A ray that would leave on the wrong side is folded back over the surface.
  scattered.direction = normalize(tiltToward(isBlocked ? reflect(direction, outward) : direction, outward));
  if (passesThrough) scattered.weight = scale(surface.color, xOf(scattered.weight));
  return true;
}

/** Weighs a direction by all the lobes that could have picked it. */
function weigh(surface: Surface, direction: Vec, scattered: Scattered): bool {
  scattered.direction = normalize(direction);
  const reflection = evaluate(surface, scattered.direction);
  scattered.density = wOf(reflection);
  scattered.weight = scale(reflection, <f32>1 / scattered.density);
  return scattered.density > 0;
}
