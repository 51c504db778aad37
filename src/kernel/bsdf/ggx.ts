import { sampleDisc } from '../maths/random';
import { square } from '../maths/scalar';
import { add, along, cross, dot, normalize, scale, Vec, xOf, yOf } from '../maths/vector';

// The GGX (Trowbridge–Reitz) distribution of microfacets, whose width alpha is the square of the roughness.

/** A surface smoother than this is a delta lobe: all its microfacets face one way. */
const MIN_ROUGHNESS: f32 = 0.03;

export function isRough(roughness: f32): bool {
  return roughness >= MIN_ROUGHNESS;
}

/** π times the NDF, D. The cross product keeps its digits where 1 − cos² wouldn't. */
export function ggxD(normal: Vec, half: Vec, alpha: f32): f32 {
  const sine = cross(normal, half);
  return square(alpha / (dot(sine, sine) + square(alpha * dot(normal, half))));
}

/** cos θ (1 + 2Λ), with Smith's Λ: the form that both masking terms need, and that stays finite at the horizon. */
function smith(cosine: f32, alpha: f32): f32 {
  return sqrt<f32>(square(cosine) * (<f32>1 - square(alpha)) + square(alpha));
}

/** G₂ / (4 cos θ_eye), with Smith's height-correlated masking and shadowing. */
export function ggxVisibility(eyeCosine: f32, lightCosine: f32, alpha: f32): f32 {
  return (lightCosine * 0.5) / (lightCosine * smith(eyeCosine, alpha) + eyeCosine * smith(lightCosine, alpha));
}

function stretchAcross(v: Vec, normal: Vec, factor: f32): Vec {
  return along(scale(v, factor), normal, dot(v, normal) * (<f32>1 - factor));
}

/** VNDF sampling: picks a microfacet by how much of it the eye sees (Dupuy and Benyoub, "Spherical Caps", 2023). */
export function sampleVndf(normal: Vec, toEye: Vec, alpha: f32, random: Vec): Vec {
  // Stretched by alpha, the microfacets form a hemisphere, which reflects the eye evenly into a cap of the sphere.
  const stretched = normalize(stretchAcross(toEye, normal, alpha));
  const height = <f32>1 - xOf(random) * (<f32>1 + dot(stretched, normal));
  const onCap = along(sampleDisc(normal, <f32>1 - square(height), yOf(random)), normal, height);
  return normalize(stretchAcross(add(onCap, stretched), normal, alpha));
}

/** The pdf of the direction in which a microfacet from `sampleVndf` reflects the eye. */
export function reflectionPdf(normal: Vec, toEye: Vec, half: Vec, alpha: f32): f32 {
  const eyeCosine = dot(normal, toEye);
  return (ggxD(normal, half, alpha) * 0.5) / (eyeCosine + smith(eyeCosine, alpha));
}
