import { exists, none } from '../maths/memory';
import { minf, safeSqrt, square } from '../maths/scalar';
import {
  add,
  along,
  div,
  dot,
  maxComponent,
  mix,
  negate,
  normalize,
  reflect,
  scale,
  splat,
  splatW,
  Vec,
  withW,
  wOf,
  xOf,
  zero,
} from '../maths/vector';
import { clampToward, Surface } from '../surface/surface';
import { fresnelDielectric } from './fresnel';
import { ggxD, ggxVisibility, isRough, reflectionPdf } from './ggx';
import { BsdfSample, setDeltaSample } from './sample';
import { Specular } from './specular';
import { filmReflectance } from './thin-film';

// Glass, smooth or rough (Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007). Light that one
// microfacet sends into another goes on and is not lost, so the lobe's value is its pdf, and it keeps its energy.

@unmanaged
export class Dielectric {
  weight: f32;
  /** What its reflectance is multiplied by. */
  strength: f32;
  ior: f32;
  /** The specular lobe, whose microfacets and film it shares. */
  top: Specular = none<Specular>();
}

/** The index of refraction on the eye's side over that on the other. */
function etaOf(lobe: Dielectric, surface: Surface): f32 {
  return surface.isFront || surface.material.thin ? <f32>1 / lobe.ior : lobe.ior;
}

/** Glass whose index matches the air's bends no ray, however rough it is. */
export function isRoughDielectric(lobe: Dielectric): bool {
  return isRough(lobe.top) && lobe.ior > 1.001;
}

function reflectanceAt(lobe: Dielectric, eta: f32, cosine: f32): Vec {
  const bare = splat(fresnelDielectric(eta, cosine, lobe.strength));
  const film = lobe.top.film;
  if (!exists(film) || xOf(bare) === 1) return bare;
  const outside = eta > 1 ? refractedCosine(eta, cosine) : cosine;
  const filmed = mix(bare, filmReflectance(film, film.dielectric, outside), film.strength);
  return withW(filmed, maxComponent(filmed));
}

/** The share of light that a microfacet reflects. All but the fourth lane's share, the greatest, goes through. */
export function dielectricReflectance(lobe: Dielectric, surface: Surface, half: Vec): Vec {
  return reflectanceAt(lobe, etaOf(lobe, surface), abs<f32>(dot(half, surface.toEye)));
}

function refractedCosine(eta: f32, cosine: f32): f32 {
  return safeSqrt(<f32>1 - square(eta) * (<f32>1 - square(cosine)));
}

/** The direction in which the rest goes on, by Snell's law. */
export function refract(lobe: Dielectric, surface: Surface, half: Vec): Vec {
  // A rough sheet spreads light as widely as it reflects it.
  if (surface.material.thin)
    return isRoughDielectric(lobe)
      ? reflect(reflect(negate(surface.toEye), half), surface.normal)
      : negate(surface.toEye);
  const eta = etaOf(lobe, surface);
  const incident = dot(half, surface.toEye);
  return along(scale(surface.toEye, -eta), half, eta * incident - refractedCosine(eta, incident));
}

/** A light's highlight. Its shadow ray isn't bent, so inside the glass it meets the angle that light outside would. */
export function evaluateGlint(lobe: Dielectric, toEye: Vec, toLight: Vec, alpha: f32): Vec {
  const half = normalize(add(toLight, toEye));
  const microfacets = ggxD(lobe.top, half, alpha) * ggxVisibility(lobe.top, toEye, toLight, alpha);
  return withW(scale(reflectanceAt(lobe, <f32>1 / lobe.ior, dot(half, toLight)), microfacets * lobe.weight), 0);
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
    const eta = etaOf(lobe, surface);
    const line = normalize(along(toLight, toEye, eta));
    half = dot(line, normal) < 0 ? negate(line) : line;
    const eyeSide = dot(toEye, half);
    const lightSide = dot(toLight, half);
    if (!(eyeSide > 0 && lightSide < 0)) return zero();
    // That of refraction over that of reflection.
    jacobian = (eyeSide * lightSide * -4) / square(eyeSide * eta + lightSide);
  }
  const pdf = reflectionPdf(lobe.top, toEye, half) * jacobian;
  const reflectance = dielectricReflectance(lobe, surface, half);
  return cosine > 0 ? scale(reflectance, pdf) : scale(withW(surface.color, 1), pdf * (<f32>1 - wOf(reflectance)));
}

/**
 * Reflects off a microfacet or passes through it. A ray that would leave on the wrong side is folded back over the
 * surface, and then this gives false.
 */
export function sampleDielectric(
  lobe: Dielectric,
  surface: Surface,
  half: Vec,
  isTransmitted: bool,
  weight: f32,
  sample: BsdfSample,
): bool {
  const direction = isTransmitted ? refract(lobe, surface, half) : reflect(negate(surface.toEye), half);
  const side: f32 = isTransmitted ? -1 : 1;
  const outward = scale(surface.geometricNormal, side);
  const isBlocked = dot(direction, outward) <= 0;
  const folded = isBlocked ? clampToward(reflect(direction, outward), outward) : direction;
  const tint = isTransmitted ? surface.color : reflectionTint(lobe, surface, half);
  setDeltaSample(sample, normalize(folded), scale(tint, weight), isTransmitted);
  return !isBlocked && dot(direction, surface.normal) * side > 0;
}

function reflectionTint(lobe: Dielectric, surface: Surface, half: Vec): Vec {
  if (!exists(lobe.top.film)) return f32x4(1, 1, 1, 0);
  const reflectance = dielectricReflectance(lobe, surface, half);
  return withW(div(reflectance, splatW(reflectance)), 0);
}

/** The roughness of a mirror that would blur an image as much as refraction here does. */
export function refractedRoughness(lobe: Dielectric, surface: Surface): f32 {
  return (
    lobe.top.roughness * (surface.material.thin ? 1 : sqrt<f32>(minf(1, abs<f32>(<f32>1 - etaOf(lobe, surface)) * 0.5)))
  );
}
