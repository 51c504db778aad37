import { maxf, minf } from '../maths/scalar';
import { add, along, dot, maxComponent, scale, sum, Vec, vec4, withW, wOf, xOf, yOf, zero, zOf } from '../maths/vector';
import { Bsdf, COAT, DIELECTRIC, LAYERS, Lobe, SPECULAR } from './bsdf';
import { throughCoat } from './coat';
import { evaluateDielectric, evaluateGlint } from './dielectric';
import { evaluateDiffuse, evaluateDiffuseTransmission } from './diffuse';
import { evaluateMultiscatter } from './multiscatter';
import { evaluateSheen } from './sheen';
import { evaluateSpecular, Specular, specularPdf } from './specular';

// Values are π × BSDF × cosine, so that a white matte surface gives 1 toward a light above it, and pdfs are π times those
// per steradian to match.

/** A faint specular lobe is picked more than its due, since it shows bright lights, and the more so the smoother it is. */
const EXTRA_SPECULAR: f32 = 0.2;

function specularWeight(lobe: Specular): f32 {
  return maxComponent(lobe.albedo) + lobe.f90 * (<f32>1 - lobe.roughness) * EXTRA_SPECULAR;
}

/** Non-delta directions are picked in proportion to these: by the cosine, by the specular lobe, the glass's and the coat's. */
export function samplingWeights(bsdf: Bsdf): Vec {
  const lobes = bsdf.lobes;
  let matte = add(bsdf.diffuse.color, bsdf.diffuse.transmitted);
  if (lobes & Lobe.Multiscatter) matte = add(matte, bsdf.multiscatter.albedo);
  if (lobes & Lobe.Sheen) matte = add(matte, bsdf.sheen.albedo);
  return vec4(
    maxComponent(matte),
    lobes & Lobe.RoughSpecular ? specularWeight(bsdf.specular) : 0,
    lobes & Lobe.RoughDielectric ? bsdf.dielectric.weight : 0,
    lobes & Lobe.RoughCoat ? specularWeight(bsdf.coat) : 0,
  );
}

/** The share of those picked by the cosine that go through the surface. */
export function transmittedShare(bsdf: Bsdf): f32 {
  if (!(bsdf.lobes & Lobe.DiffuseTransmission)) return 0;
  const transmitted = maxComponent(bsdf.diffuse.transmitted);
  const others = bsdf.lobes & (Lobe.Multiscatter | Lobe.Sheen) ? <f32>0.25 : <f32>0;
  return transmitted / (transmitted + maxComponent(bsdf.diffuse.color) + others);
}

/** The lobes under the layers that have no highlight. */
function evaluateMatte(bsdf: Bsdf, toLight: Vec, cosine: f32): Vec {
  if (cosine < 0) return evaluateDiffuseTransmission(bsdf.diffuse, -cosine);
  const diffuse = evaluateDiffuse(bsdf.diffuse, cosine);
  if (!(bsdf.lobes & Lobe.Multiscatter)) return diffuse;
  return add(diffuse, evaluateMultiscatter(bsdf.multiscatter, bsdf.surface, bsdf.specular, toLight));
}

/** Lays the sheen and the coat over the other lobes' values. A `coatAlpha` of 0 leaves the coat's own highlight out. */
function addLayers(bsdf: Bsdf, matte: Vec, glossy: Vec, toLight: Vec, coatAlpha: f32): Vec {
  const surface = bsdf.surface;
  if (bsdf.lobes & Lobe.Sheen) {
    const sheen = evaluateSheen(bsdf.sheen, surface, toLight);
    matte = scale(matte, wOf(sheen));
    glossy = along(sheen, glossy, wOf(sheen));
  }
  if (!(bsdf.lobes & COAT)) return add(matte, glossy);
  // Both forms are reciprocal. Diffuse light that the coat turns back tries again, so none of it is lost (Kelemen and
  // Szirmay-Kalos, 2001). The rest is dimmed by the worse of its two crossings.
  const inward = throughCoat(bsdf.coat, surface, toLight);
  const outward = xOf(throughCoat(bsdf.coat, surface, surface.toEye));
  const under = along(scale(matte, xOf(inward) / zOf(inward)), glossy, minf(1, xOf(inward) / outward));
  return coatAlpha > 0 ? add(under, evaluateSpecular(bsdf.coat, surface.toEye, toLight, coatAlpha)) : under;
}

/** The value of the non-delta lobes for light from a direction. The fourth lane is its pdf, which shares the work. */
export function evaluateBsdf(bsdf: Bsdf, toLight: Vec): Vec {
  const surface = bsdf.surface;
  const weights = samplingWeights(bsdf);
  const cosine = dot(surface.normal, toLight);
  const matte = evaluateMatte(bsdf, toLight, cosine);
  let glossy = zero();
  let pdf = xOf(weights) * (maxf(0, cosine) - transmittedShare(bsdf) * cosine);
  if (cosine > 0 && yOf(weights) > 0) {
    glossy = evaluateSpecular(bsdf.specular, surface.toEye, toLight, bsdf.specular.alpha);
    pdf += yOf(weights) * specularPdf(bsdf.specular, surface.toEye, toLight);
  }
  if (zOf(weights) > 0) {
    const glass = scale(evaluateDielectric(bsdf.dielectric, surface, toLight), zOf(weights));
    glossy = add(glossy, glass);
    pdf += wOf(glass);
  }
  let value = add(matte, glossy);
  if (bsdf.lobes & LAYERS) {
    const showsCoat = cosine > 0 && wOf(weights) > 0;
    value = addLayers(bsdf, matte, glossy, toLight, showsCoat ? bsdf.coat.alpha : 0);
    if (showsCoat) pdf += wOf(weights) * specularPdf(bsdf.coat, surface.toEye, toLight);
  }
  return withW(value, pdf / (sum(weights) + wOf(weights)));
}

/** As `minAlpha`: no highlights at all. */
export const NO_HIGHLIGHTS: f32 = -1;

/**
 * The value for a punctual light. No ray can hit one, so even delta lobes must show it as a highlight: they are
 * regularised to at least `minAlpha`, and widened by `extraAlpha` for the light's size.
 */
export function evaluateRegularized(bsdf: Bsdf, toLight: Vec, cosine: f32, minAlpha: f32, extraAlpha: f32): Vec {
  const toEye = bsdf.surface.toEye;
  const lobes = cosine > 0 && minAlpha > 0 ? bsdf.lobes : 0;
  const alpha = minf(1, maxf(minAlpha, bsdf.specular.alpha) + extraAlpha);
  const matte = evaluateMatte(bsdf, toLight, cosine);
  let glossy = lobes & SPECULAR ? evaluateSpecular(bsdf.specular, toEye, toLight, alpha) : zero();
  if (lobes & DIELECTRIC) glossy = add(glossy, evaluateGlint(bsdf.dielectric, toEye, toLight, alpha));
  if (!(bsdf.lobes & LAYERS)) return add(matte, glossy);
  const coatAlpha = lobes & COAT ? minf(1, maxf(minAlpha, bsdf.coat.alpha) + extraAlpha) : <f32>0;
  return withW(addLayers(bsdf, matte, glossy, toLight, coatAlpha), 0);
}
