import { sampleCosineHemisphere } from '../maths/random';
import { maxf, minf, smoothstep, square } from '../maths/scalar';
import {
  add,
  along,
  dot,
  maxComponent,
  min4,
  mul,
  normalize,
  scale,
  splat,
  sum,
  Vec,
  vec,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';
import { Surface, texelOf } from '../surface/surface';
import {
  Dielectric,
  dielectricReflectance,
  evaluateDielectric,
  isRoughDielectric,
  sampleDielectric,
} from './dielectric';
import { Diffuse, evaluateDiffuse, setUpDiffuse } from './diffuse';
import { f0Of, fresnelSchlick } from './fresnel';
import { isRough, sampleVndf } from './ggx';
import { BsdfSample, setDeltaSample } from './sample';
import { evaluateSpecular, mirrorDirection, Specular, sampleSpecular, specularAlbedo, specularPdf } from './specular';

// The one BSDF: glTF 2.0's material (its appendix B) as a sum of lobes, with a share of perfect mirror. Values are
// π × BSDF × cosine, so that a white matte surface gives 1 toward a light above it, and pdfs are π times those per
// steradian to match.

/** Flags for the lobes that a BSDF has. */
export enum Lobe {
  Diffuse = 1,
  RoughSpecular = 2,
  RoughDielectric = 4,
  SmoothSpecular = 8,
  SmoothDielectric = 16,
  Mirror = 32,
}

export const NON_DELTA = Lobe.Diffuse | Lobe.RoughSpecular | Lobe.RoughDielectric;
export const DELTA = Lobe.SmoothSpecular | Lobe.SmoothDielectric | Lobe.Mirror;
export const SPECULAR = Lobe.RoughSpecular | Lobe.SmoothSpecular;
export const DIELECTRIC = Lobe.RoughDielectric | Lobe.SmoothDielectric;

@unmanaged
export class Bsdf {
  surface: Surface = new Surface();
  diffuse: Diffuse = new Diffuse();
  specular: Specular = new Specular();
  dielectric: Dielectric = new Dielectric();
  mirror: f32;
  lobes: i32;
}

/** Splits the material of `bsdf.surface` among the lobes. */
export function setUpBsdf(bsdf: Bsdf): void {
  const surface = bsdf.surface;
  const material = surface.material;
  let transmission = material.transmission;
  let tint = material.specularColor;
  let strength = material.specular;
  if (material.hasTextures) {
    transmission *= xOf(texelOf(surface, material.transmissionTexture));
    tint = mul(tint, texelOf(surface, material.specularColorTexture));
    strength *= wOf(texelOf(surface, material.specularTexture));
  }
  const lit: f32 = material.unlit ? 0 : 1;
  const unmirrored = lit - lit * material.reflectivity;
  const metal = unmirrored * surface.metallic;
  const glass = (unmirrored - metal) * transmission;
  const plastic = unmirrored - metal - glass;
  const f0 = min4(splat(1), scale(tint, f0Of(material.ior)));

  bsdf.mirror = lit - unmirrored;
  bsdf.dielectric.weight = glass;
  bsdf.dielectric.strength = strength * minf(1, maxComponent(tint));
  bsdf.specular.f0 = along(scale(surface.color, metal), f0, strength * plastic);
  bsdf.specular.f90 = metal + plastic * strength;
  setUpDiffuse(bsdf.diffuse, surface, plastic, minf(maxComponent(f0), 0.9999), strength);

  let lobes = bsdf.mirror > 0 ? Lobe.Mirror : 0;
  if (maxComponent(bsdf.diffuse.color) > 0) lobes |= Lobe.Diffuse;
  if (bsdf.specular.f90 > 0) lobes |= isRough(surface.roughness) ? Lobe.RoughSpecular : Lobe.SmoothSpecular;
  if (glass > 0) lobes |= isRoughDielectric(surface) ? Lobe.RoughDielectric : Lobe.SmoothDielectric;
  bsdf.lobes = lobes;
}

/** A faint specular lobe is picked more than its due, since it shows bright lights, and the more so the smoother it is. */
const EXTRA_SPECULAR: f32 = 0.2;

/** The non-delta lobes are picked in proportion to these: the diffuse, the specular and the dielectric. */
function samplingWeights(bsdf: Bsdf): Vec {
  const surface = bsdf.surface;
  const extra = bsdf.specular.f90 * (<f32>1 - surface.roughness) * EXTRA_SPECULAR;
  const specular =
    bsdf.lobes & Lobe.RoughSpecular ? maxComponent(specularAlbedo(bsdf.specular, surface)) + extra : <f32>0;
  return vec(
    maxComponent(bsdf.diffuse.color),
    specular,
    bsdf.lobes & Lobe.RoughDielectric ? bsdf.dielectric.weight : 0,
  );
}

/** The lobes that only reflect. An `alpha` of 0 leaves the specular out. */
function evaluateReflection(bsdf: Bsdf, toLight: Vec, cosine: f32, alpha: f32, extraF0: f32): Vec {
  const diffuse = evaluateDiffuse(bsdf.diffuse, cosine);
  return alpha > 0 ? add(diffuse, evaluateSpecular(bsdf.specular, bsdf.surface, toLight, alpha, extraF0)) : diffuse;
}

/** The value of the non-delta lobes for light from a direction. The fourth lane is its pdf, which shares the work. */
export function evaluateBsdf(bsdf: Bsdf, toLight: Vec): Vec {
  const surface = bsdf.surface;
  const weights = samplingWeights(bsdf);
  const cosine = dot(surface.normal, toLight);
  let value = zero();
  if (cosine > 0) {
    const alpha = yOf(weights) > 0 ? square(surface.roughness) : <f32>0;
    const pdf = xOf(weights) * cosine + (alpha > 0 ? yOf(weights) * specularPdf(surface, toLight) : 0);
    value = withW(evaluateReflection(bsdf, toLight, cosine, alpha, 0), pdf);
  }
  if (zOf(weights) > 0) value = along(value, evaluateDielectric(bsdf.dielectric, surface, toLight), zOf(weights));
  return withW(value, wOf(value) / sum(weights));
}

/**
 * The value for a punctual light above the surface. No ray can hit one, so even delta lobes must show it as a
 * highlight: they are regularised to at least `minAlpha`, and widened by `extraAlpha` for the light's size.
 */
export function evaluateRegularized(bsdf: Bsdf, toLight: Vec, cosine: f32, minAlpha: f32, extraAlpha: f32): Vec {
  const surface = bsdf.surface;
  const alpha =
    bsdf.lobes & (SPECULAR | DIELECTRIC) ? minf(1, maxf(minAlpha, square(surface.roughness)) + extraAlpha) : <f32>0;
  const glass = bsdf.dielectric;
  const glassF0 = bsdf.lobes & DIELECTRIC ? glass.weight * f0Of(surface.material.ior) * glass.strength : <f32>0;
  return evaluateReflection(bsdf, toLight, cosine, alpha, glassF0);
}

/** About the albedo of the non-delta lobes. */
export function nonDeltaAlbedo(bsdf: Bsdf): Vec {
  const glass = bsdf.lobes & Lobe.RoughDielectric ? bsdf.dielectric.weight : <f32>0;
  const albedo = along(bsdf.diffuse.color, bsdf.surface.color, glass);
  return bsdf.lobes & Lobe.RoughSpecular ? add(albedo, specularAlbedo(bsdf.specular, bsdf.surface)) : albedo;
}

/** Picks a non-delta lobe by random z, and a direction by x and y. Gives false if no light comes that way. */
export function sampleNonDelta(bsdf: Bsdf, random: Vec, sample: BsdfSample): bool {
  const surface = bsdf.surface;
  const weights = samplingWeights(bsdf);
  const choice = zOf(random) * sum(weights);
  if (choice < zOf(weights)) {
    const half = sampleVndf(surface.normal, surface.toEye, square(surface.roughness), random);
    const isTransmitted = choice >= zOf(weights) * dielectricReflectance(bsdf.dielectric, surface, half);
    if (!sampleDielectric(surface, half, isTransmitted, sum(weights), sample)) return true;
  } else {
    const direction =
      choice < zOf(weights) + yOf(weights)
        ? sampleSpecular(surface, random)
        : sampleCosineHemisphere(surface.normal, xOf(random), yOf(random));
    sample.direction = normalize(direction);
    sample.isTransmitted = false;
    if (!(dot(direction, surface.normal) > 0)) return false;
  }
  // The direction is weighed by all the lobes that could have picked it: one-sample MIS with the balance heuristic.
  const value = evaluateBsdf(bsdf, sample.direction);
  sample.pdf = wOf(value);
  sample.weight = withW(scale(value, <f32>1 / sample.pdf), 0);
  return sample.pdf > 0;
}

/** The reflectance of the delta lobes, glass aside. */
function mirrorReflectance(bsdf: Bsdf): Vec {
  const mirror = withW(splat(bsdf.mirror), 0);
  if (!(bsdf.lobes & Lobe.SmoothSpecular)) return mirror;
  return add(mirror, fresnelSchlick(bsdf.specular.f0, bsdf.specular.f90, dot(bsdf.surface.normal, bsdf.surface.toEye)));
}

function smoothGlassWeight(bsdf: Bsdf): f32 {
  return bsdf.lobes & Lobe.SmoothDielectric ? bsdf.dielectric.weight : 0;
}

/** Picks a delta lobe, and a reflection in glass with a probability of at least `minReflection`. False if there is none. */
export function sampleDelta(bsdf: Bsdf, choice: f32, minReflection: f32, sample: BsdfSample): bool {
  const surface = bsdf.surface;
  const mirror = mirrorReflectance(bsdf);
  const glass = smoothGlassWeight(bsdf);
  const total = maxComponent(mirror) + glass;
  if (total === 0) return false;
  if (choice * total < glass) {
    const reflectance = dielectricReflectance(bsdf.dielectric, surface, surface.normal);
    const pmf = reflectance > 0 ? maxf(reflectance, minReflection) : <f32>0;
    const isTransmitted = choice * total >= pmf * glass;
    const weight = isTransmitted ? (<f32>1 - reflectance) / (<f32>1 - pmf) : reflectance / pmf;
    sampleDielectric(surface, surface.normal, isTransmitted, total * weight, sample);
  } else setDeltaSample(sample, mirrorDirection(surface), scale(mirror, total / maxComponent(mirror)), false);
  return true;
}

/** Picks any lobe, as `sampleNonDelta` does. */
export function sampleBsdf(bsdf: Bsdf, random: Vec, sample: BsdfSample): bool {
  if (!(bsdf.lobes & DELTA)) return sampleNonDelta(bsdf, random, sample);
  const delta = maxComponent(mirrorReflectance(bsdf)) + smoothGlassWeight(bsdf);
  const deltaPmf = delta / (delta + maxComponent(nonDeltaAlbedo(bsdf)));
  const isDelta = zOf(random) < deltaPmf;
  const pmf = isDelta ? deltaPmf : <f32>1 - deltaPmf;
  const choice = (isDelta ? zOf(random) : zOf(random) - deltaPmf) / pmf;
  const goesOn = isDelta
    ? sampleDelta(bsdf, choice, 0, sample)
    : sampleNonDelta(bsdf, vec(xOf(random), yOf(random), choice), sample);
  sample.weight = scale(sample.weight, <f32>1 / pmf);
  return goesOn;
}

/** How much of the specular lobe `classic` treats as a mirror. The rest shows the environment, prefiltered. */
export function sharpnessOf(bsdf: Bsdf): f32 {
  const roughness = bsdf.surface.roughness;
  return bsdf.lobes & SPECULAR && roughness < 0.35 ? <f32>1 - smoothstep(0.08, 0.35, roughness) : 0;
}
