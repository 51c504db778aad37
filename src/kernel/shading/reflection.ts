import { least, smoothstep, square } from '../maths/scalar';
import { add, along, cross, dot, largest, lower, mix, normalize, scale, splat, Vec, withW, wOf } from '../maths/vector';
import { Surface } from './surface';

// The surface model of glTF 2.0, appendix B: a GGX microfacet gloss over a diffuse or a glass base.

function fifthPower(x: f32): f32 {
  return square(square(x)) * x;
}

/** The share of light that a non-metal reflects head-on. */
export function facingReflectance(ior: f32): f32 {
  return square((ior - 1) / (ior + 1));
}

/** Splits a surface's material among its lobes. `specular` is the colour of a non-metal's gloss, and its strength. */
export function setLobes(surface: Surface, metallic: f32, transmission: f32, specular: Vec): void {
  const material = surface.material;
  const lit: f32 = material.unlit ? 0 : 1;
  const unmirrored = lit - lit * material.reflectivity;
  const metal = unmirrored * metallic;
  const glass = (unmirrored - metal) * transmission;
  const plastic = unmirrored - metal - glass;
  surface.mirror = lit - unmirrored;
  const strength = wOf(specular);
  surface.glass = glass;
  surface.glassSpecular = strength * least(1, largest(specular));
  surface.diffuse = scale(surface.color, plastic);
  surface.glossFacing = scale(surface.color, metal);
  surface.glossGrazing = metal + plastic * strength;
  surface.coatFacing = 0;
  surface.coatRise = 0;
  if (plastic * strength === 0) return;

  // What the gloss reflects, on the way in and on the way out, never reaches the base or the eye.
  const tinted = lower(splat(1), scale(specular, facingReflectance(material.ior)));
  const reflectance = least(largest(tinted), 0.9999);
  const coat = reflectance * strength;
  surface.glossFacing = withW(along(surface.glossFacing, tinted, strength * plastic), 0);
  surface.coatFacing = coat;
  // Roughness hides most of the rise at grazing angles. This curve lies just above what GGX reflects there.
  const rise = <f32>1 - smoothstep(0, 0.8, surface.roughness) * 0.9;
  surface.coatRise = rise * (<f32>1 - reflectance) * strength;
  surface.diffuse = scale(surface.diffuse, throughCoat(surface, dot(surface.normal, surface.toEye)) / (<f32>1 - coat));
}

function throughCoat(surface: Surface, cosine: f32): f32 {
  return <f32>1 - surface.coatFacing - surface.coatRise * fifthPower(<f32>1 - cosine);
}

/** The diffuse lobe's share of light that comes evenly from all round. (1 − cos θ)⁵ averages 1/21. */
export function diffuseAlbedo(surface: Surface): Vec {
  return scale(surface.diffuse, <f32>1 - surface.coatFacing - surface.coatRise / 21);
}

/** About the gloss lobe's share of the same. Roughness hides the rise in reflectance at grazing angles. */
export function glossAlbedo(surface: Surface): Vec {
  const grazing = fifthPower(<f32>1 - dot(surface.normal, surface.toEye)) * (<f32>1 - surface.roughness);
  const shadowed = <f32>1 - square(square(surface.roughness)) * 0.5;
  return withW(scale(mix(surface.glossFacing, splat(surface.glossGrazing), grazing), shadowed), 0);
}

/** Schlick's approximation of the gloss lobe's reflectance. */
export function glossFresnel(surface: Surface, cosine: f32): Vec {
  return withW(mix(surface.glossFacing, splat(surface.glossGrazing), fifthPower(<f32>1 - cosine)), 0);
}

/** π times GGX's density of microfacets that face `half`. The cross product keeps its digits where 1 − cos² wouldn't. */
export function facetDensity(normal: Vec, half: Vec, alpha: f32): f32 {
  const sine = cross(normal, half);
  return square(alpha / (dot(sine, sine) + square(alpha * dot(normal, half))));
}

/** The root that Smith's shadowing term has for each direction. */
export function smithRoot(cosine: f32, alpha: f32): f32 {
  return sqrt<f32>(square(cosine) * (<f32>1 - square(alpha)) + square(alpha));
}

/** The light that the diffuse lobe sends to the eye, from a light of intensity 1: π × BRDF × cosine. */
export function diffuseReflection(surface: Surface, cosine: f32): Vec {
  return scale(surface.diffuse, throughCoat(surface, cosine) * cosine);
}

/** The same for a gloss of GGX width `alpha`. `extra` adds to its reflectance. */
export function glossReflection(surface: Surface, toLight: Vec, cosine: f32, alpha: f32, extra: f32): Vec {
  const half = normalize(add(toLight, surface.toEye));
  const eyeCosine = dot(surface.normal, surface.toEye);
  const unshadowed = (cosine * 0.5) / (cosine * smithRoot(eyeCosine, alpha) + eyeCosine * smithRoot(cosine, alpha));
  const fresnel = withW(add(glossFresnel(surface, dot(half, toLight)), splat(extra)), 0);
  return scale(fresnel, facetDensity(surface.normal, half, alpha) * unshadowed);
}
