import { sampleCosineHemisphere } from '../maths/random';
import { maxf } from '../maths/scalar';
import {
  add,
  dot,
  maxComponent,
  negate,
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
  zOf,
} from '../maths/vector';
import { Bsdf, DELTA, Lobe, nonDeltaAlbedo } from './bsdf';
import { dielectricReflectance, refractedRoughness, sampleDielectric } from './dielectric';
import { evaluateBsdf, samplingWeights, transmittedShare } from './evaluate';
import { sampleReflection, sampleVndf } from './ggx';
import { BsdfSample, setDeltaSample } from './sample';
import { mirrorDirection } from './specular';

/** Picks a non-delta lobe by random z, and a direction by x and y. Gives false if no light comes that way. */
export function sampleNonDelta(bsdf: Bsdf, random: Vec, sample: BsdfSample): bool {
  const surface = bsdf.surface;
  const weights = samplingWeights(bsdf);
  const total = sum(weights) + wOf(weights);
  const choice = zOf(random) * total;
  const glossy = zOf(weights) + yOf(weights) + wOf(weights);
  if (choice < zOf(weights)) {
    const half = sampleVndf(bsdf.specular, surface.toEye, random);
    const isTransmitted = choice >= zOf(weights) * wOf(dielectricReflectance(bsdf.dielectric, surface, half));
    const isDirect = sampleDielectric(bsdf.dielectric, surface, half, isTransmitted, total, sample);
    sample.roughness = isTransmitted ? refractedRoughness(bsdf.dielectric, surface) : bsdf.specular.roughness;
    if (!isDirect) return true;
  } else if (choice < glossy) {
    const lobe = choice < zOf(weights) + yOf(weights) ? bsdf.specular : bsdf.coat;
    sample.direction = normalize(sampleReflection(lobe, surface.toEye, random));
    sample.roughness = lobe.roughness;
    sample.isTransmitted = false;
    if (!(dot(sample.direction, surface.normal) > 0)) return false;
  } else {
    const direction = normalize(sampleCosineHemisphere(surface.normal, xOf(random), yOf(random)));
    sample.roughness = 1;
    sample.isTransmitted = choice - glossy < xOf(weights) * transmittedShare(bsdf);
    sample.direction = sample.isTransmitted ? negate(direction) : direction;
  }
  // The direction is weighed by all the lobes that could have picked it: one-sample MIS with the balance heuristic.
  const value = evaluateBsdf(bsdf, sample.direction);
  sample.pdf = wOf(value);
  sample.weight = withW(scale(value, <f32>1 / sample.pdf), 0);
  return sample.pdf > 0;
}

/** The reflectance of the delta lobes, glass and the coat aside. */
export function mirrorReflectance(bsdf: Bsdf): Vec {
  const mirror = withW(splat(bsdf.mirror), 0);
  return bsdf.lobes & Lobe.SmoothSpecular ? add(mirror, bsdf.specular.albedo) : mirror;
}

/** The weights of the delta lobes: the glass, the coat and the mirror. */
function deltaWeights(bsdf: Bsdf): Vec {
  return vec(
    bsdf.lobes & Lobe.SmoothDielectric ? bsdf.dielectric.weight : 0,
    bsdf.lobes & Lobe.SmoothCoat ? xOf(bsdf.coat.albedo) : 0,
    maxComponent(mirrorReflectance(bsdf)),
  );
}

/** Picks a delta lobe, and a reflection in glass with a probability of at least `minReflection`. False if there is none. */
export function sampleDelta(bsdf: Bsdf, choice: f32, minReflection: f32, sample: BsdfSample): bool {
  if (!(bsdf.lobes & DELTA)) return false;
  const surface = bsdf.surface;
  const weights = deltaWeights(bsdf);
  const total = sum(weights);
  const glass = xOf(weights);
  if (total === 0) return false;
  if (choice * total < glass) {
    const reflectance = wOf(dielectricReflectance(bsdf.dielectric, surface, surface.normal));
    const pmf = reflectance > 0 ? maxf(reflectance, minReflection) : <f32>0;
    const isTransmitted = choice * total >= pmf * glass;
    const weight = isTransmitted ? (<f32>1 - reflectance) / (<f32>1 - pmf) : reflectance / pmf;
    sampleDielectric(bsdf.dielectric, surface, surface.normal, isTransmitted, total * weight, sample);
  } else if (choice * total < glass + yOf(weights) || zOf(weights) === 0) {
    setDeltaSample(sample, mirrorDirection(surface, bsdf.coat.normal), withW(splat(total), 0), false);
  } else {
    const weight = scale(mirrorReflectance(bsdf), total / zOf(weights));
    setDeltaSample(sample, mirrorDirection(surface, surface.normal), weight, false);
  }
  return true;
}

/** Picks any lobe, as `sampleNonDelta` does. */
export function sampleBsdf(bsdf: Bsdf, random: Vec, sample: BsdfSample): bool {
  if (!(bsdf.lobes & DELTA)) return sampleNonDelta(bsdf, random, sample);
  const delta = sum(deltaWeights(bsdf));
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
