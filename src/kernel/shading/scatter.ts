import { onHemisphere } from '../maths/random';
import { most, square } from '../maths/scalar';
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
  vec,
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

// Picks the direction in which a path goes on from a surface. Its lobes are of two kinds. Sharp ones, which are mirrors
// and clear glass, show an image. Rough ones scatter light widely. Densities here are π times those per steradian.

/** A direction that a surface has picked. */
@unmanaged
export class Scattered {
  direction: Vec;
  /** What the light from there is multiplied by. */
  weight: Vec;
  /** Among the rough lobes. 0 for a direction that aiming at lights never finds. */
  density: f32;
  passesThrough: bool;
}

/** A faint gloss is picked more than its due, since it shows bright lights, and the more so the smoother it is. */
const EXTRA_GLOSS: f32 = 0.2;

function hasRoughGloss(surface: Surface): bool {
  return surface.glossGrazing > 0 && isRough(surface);
}

/** Each lobe is picked in proportion to its share. */
function roughGlossShare(surface: Surface): f32 {
  return hasRoughGloss(surface)
    ? largest(glossAlbedo(surface)) + surface.glossGrazing * (<f32>1 - surface.roughness) * EXTRA_GLOSS
    : 0;
}

function frostShare(surface: Surface): f32 {
  return isFrosted(surface) ? surface.glass : 0;
}

/** Whether a surface has any rough lobe. */
export function isScattering(surface: Surface): bool {
  return largest(surface.diffuse) > 0 || hasRoughGloss(surface) || isFrosted(surface);
}

/** False if a surface plainly has no sharp lobe. */
export function mayShowImage(surface: Surface): bool {
  return surface.mirror + surface.glass > 0 || !isRough(surface);
}

/** About the colour of the rough lobes. */
export function roughAlbedo(surface: Surface): Vec {
  const albedo = along(surface.diffuse, surface.color, frostShare(surface));
  return hasRoughGloss(surface) ? add(albedo, glossAlbedo(surface)) : albedo;
}

/** What the rough lobes send to the eye from a direction. The fourth lane: the density of picking it. */
export function evaluate(surface: Surface, toLight: Vec): Vec {
  const diffuse = largest(surface.diffuse);
  const gloss = roughGlossShare(surface);
  const frost = frostShare(surface);
  const cosine = dot(surface.normal, toLight);
  let total = frost > 0 ? scale(evaluateFrost(surface, toLight), frost) : zero();
  if (cosine > 0) total = add(total, withW(diffuseReflection(surface, cosine), diffuse * cosine));
  if (cosine > 0 && gloss > 0) {
    const density = gloss * reflectedDensity(surface, normalize(add(toLight, surface.toEye)));
    total = add(total, withW(glossReflection(surface, toLight, cosine, square(surface.roughness), 0), density));
  }
  return withW(total, wOf(total) / (diffuse + gloss + frost));
}

/** Picks one of the rough lobes by random z, and a direction by x and y. Gives false if no light comes that way. */
export function scatterRoughly(surface: Surface, random: Vec, scattered: Scattered): bool {
  const gloss = roughGlossShare(surface);
  const frost = frostShare(surface);
  const total = largest(surface.diffuse) + gloss + frost;
  const choice = zOf(random) * total;
  if (choice < frost) {
    const facet = visibleFacet(surface, xOf(random), yOf(random));
    const isPlain = crossGlass(surface, facet, choice >= frost * glassReflectance(surface, facet), total, scattered);
    return !isPlain || weigh(surface, scattered);
  }
  const direction =
    choice < frost + gloss
      ? reflect(negate(surface.toEye), visibleFacet(surface, xOf(random), yOf(random)))
      : onHemisphere(surface.normal, xOf(random), yOf(random));
  scattered.direction = normalize(direction);
  scattered.passesThrough = false;
  return dot(direction, surface.normal) > 0 && weigh(surface, scattered);
}

/** Weighs a direction by all the lobes that could have picked it. */
function weigh(surface: Surface, scattered: Scattered): bool {
  const reflection = evaluate(surface, scattered.direction);
  scattered.density = wOf(reflection);
  scattered.weight = withW(scale(reflection, <f32>1 / scattered.density), 0);
  return scattered.density > 0;
}

/** The share of light that a surface reflects as a mirror does, glass aside. */
function mirrorReflectance(surface: Surface): Vec {
  const mirror = withW(splat(surface.mirror), 0);
  const isPolished = surface.glossGrazing > 0 && !isRough(surface);
  return isPolished ? add(mirror, glossFresnel(surface, dot(surface.normal, surface.toEye))) : mirror;
}

/** Picks one of the sharp lobes, giving a reflection in glass at least `leastGlint` of a chance. False if there are none. */
export function scatterSharply(surface: Surface, choice: f32, leastGlint: f32, scattered: Scattered): bool {
  const mirror = mirrorReflectance(surface);
  const glass = surface.glass - frostShare(surface);
  const total = largest(mirror) + glass;
  if (total === 0) return false;
  if (choice * total < glass) {
    const reflectance = glassReflectance(surface, surface.normal);
    const chance = reflectance > 0 ? most(reflectance, leastGlint) : <f32>0;
    const passesThrough = choice * total >= chance * glass;
    const weight = passesThrough ? (<f32>1 - reflectance) / (<f32>1 - chance) : reflectance / chance;
    crossGlass(surface, surface.normal, passesThrough, total * weight, scattered);
    return true;
  }
  scattered.direction = tiltToward(reflect(negate(surface.toEye), surface.normal), surface.flatNormal);
  scattered.weight = scale(mirror, total / largest(mirror));
  scattered.density = 0;
  scattered.passesThrough = false;
  return true;
}

/** Goes straight on through glass that a path has no bounces left for. */
export function passUnbent(surface: Surface, scattered: Scattered): bool {
  scattered.direction = negate(surface.toEye);
  scattered.weight = scale(surface.color, surface.glass);
  scattered.density = 0;
  scattered.passesThrough = true;
  return surface.glass > 0;
}

/** Picks any lobe, as `scatterRoughly` does. */
export function scatter(surface: Surface, random: Vec, scattered: Scattered): bool {
  if (!mayShowImage(surface)) return scatterRoughly(surface, random, scattered);
  const sharp = largest(mirrorReflectance(surface)) + surface.glass - frostShare(surface);
  const sharpChance = sharp / (sharp + largest(roughAlbedo(surface)));
  const isSharp = zOf(random) < sharpChance;
  const chance = isSharp ? sharpChance : <f32>1 - sharpChance;
  const choice = (isSharp ? zOf(random) : zOf(random) - sharpChance) / chance;
  const goesOn = isSharp
    ? scatterSharply(surface, choice, 0, scattered)
    : scatterRoughly(surface, vec(xOf(random), yOf(random), choice), scattered);
  scattered.weight = scale(scattered.weight, <f32>1 / chance);
  return goesOn;
}

/**
 * Reflects off a facet of glass or passes through it. A ray that would leave on the wrong side is folded back over
 * the surface, and then this gives false.
 */
function crossGlass(surface: Surface, facet: Vec, passesThrough: bool, weight: f32, scattered: Scattered): bool {
  const direction = passesThrough ? throughFacet(surface, facet) : reflect(negate(surface.toEye), facet);
  const side: f32 = passesThrough ? -1 : 1;
  const outward = scale(surface.flatNormal, side);
  const isBlocked = dot(direction, outward) <= 0;
  scattered.direction = normalize(isBlocked ? tiltToward(reflect(direction, outward), outward) : direction);
  scattered.weight = passesThrough ? scale(surface.color, weight) : withW(splat(weight), 0);
  scattered.density = 0;
  scattered.passesThrough = passesThrough;
  return !isBlocked && dot(direction, surface.normal) * side > 0;
}
