import { maxf } from '../maths/scalar';
import { along, div, dot, mix, mul, scale, splat, Vec, withW, wOf, xOf, yOf, zOf } from '../maths/vector';
import { Surface } from '../surface/surface';
import { Ggx } from './ggx';
import { splitSum } from './specular';

// GGX counts only the light that leaves after one microfacet, so rough metal would lose over half of it. This lobe gives
// back the rest (Kulla and Conty, "Revisiting Physically Based Shading at Imageworks", 2017).

@unmanaged
export class Multiscatter {
  albedo: Vec;
  /** The mean share of light that GGX loses. */
  meanLoss: f32;
}

/** Less than this wouldn't show. */
const MIN_LOSS: f32 = 0.002;

/** Gives whether the lobe is needed. */
export function setUpMultiscatter(lobe: Multiscatter, surface: Surface, microfacets: Ggx, weight: f32): bool {
  const means = splitSum(microfacets, surface, surface.normal);
  lobe.meanLoss = <f32>1 - zOf(means) - wOf(means);
  if (lobe.meanLoss * weight < MIN_LOSS) return false;
  // Each further bounce takes the mean reflectance once more: a geometric series.
  const reflectance = withW(mix(surface.color, splat(1), <f32>1 / 21), 0);
  const tint = div(mul(reflectance, reflectance), along(splat(1), reflectance, -lobe.meanLoss));
  lobe.albedo = scale(tint, weight * (<f32>1 - lobe.meanLoss) * lossOf(splitSum(microfacets, surface, surface.toEye)));
  return true;
}

function lossOf(terms: Vec): f32 {
  return maxf(0, <f32>1 - xOf(terms) - yOf(terms));
}

export function evaluateMultiscatter(lobe: Multiscatter, surface: Surface, microfacets: Ggx, toLight: Vec): Vec {
  const loss = lossOf(splitSum(microfacets, surface, toLight));
  return scale(lobe.albedo, (loss * dot(surface.normal, toLight)) / lobe.meanLoss);
}
