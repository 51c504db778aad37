import { sampleDisc } from '../maths/random';
import { maxf, minf, square } from '../maths/scalar';
import { add, along, cross, dot, negate, normalize, reflect, scale, Vec, xOf, yOf } from '../maths/vector';

// The GGX (Trowbridge–Reitz) distribution of microfacets. Functions take alpha apart, so that a caller may widen it.

@unmanaged
export class Ggx {
  normal: Vec;
  /** With anisotropy: the way in which it is rougher. */
  tangent: Vec;
  roughness: f32;
  /** The square of the roughness. */
  alpha: f32;
  /** What anisotropy adds to alpha² along the tangent. */
  stretch: f32;
}

/** A surface smoother than this is a delta lobe: all its microfacets face one way. */
export const MIN_ROUGHNESS: f32 = 0.03;

export function setUpGgx(ggx: Ggx, normal: Vec, roughness: f32): void {
  ggx.normal = normal;
  ggx.roughness = roughness;
  ggx.alpha = square(roughness);
  ggx.stretch = 0;
}

export function isRough(ggx: Ggx): bool {
  return ggx.roughness >= MIN_ROUGHNESS;
}

/** The roughness that blurs an image as much as these two do in turn. */
export function addRoughness(a: f32, b: f32): f32 {
  return minf(1, sqrt<f32>(sqrt<f32>(square(square(a)) + square(square(b)))));
}

export function alphaAlongTangent(ggx: Ggx, alpha: f32): f32 {
  return sqrt<f32>(square(alpha) + ggx.stretch);
}

/** π times the NDF, D. The cross product keeps its digits where 1 − cos² wouldn't. */
export function ggxD(ggx: Ggx, half: Vec, alpha: f32): f32 {
  const sine = cross(ggx.normal, half);
  const upright = square(alpha * dot(ggx.normal, half));
  if (ggx.stretch === 0) return square(alpha / (dot(sine, sine) + upright));
  const ratio = alpha / alphaAlongTangent(ggx, alpha);
  return square(alpha / (square(dot(sine, ggx.tangent)) + square(dot(half, ggx.tangent) * ratio) + upright)) * ratio;
}

/** cos θ (1 + 2Λ), with Smith's Λ: the form that both masking terms need, and that stays finite at the horizon. */
function smith(ggx: Ggx, direction: Vec, cosine: f32, alpha: f32): f32 {
  const stretched = ggx.stretch === 0 ? <f32>0 : ggx.stretch * square(dot(direction, ggx.tangent));
  return sqrt<f32>(square(cosine) * (<f32>1 - square(alpha)) + square(alpha) + stretched);
}

/** G₂ / (4 cos θ_eye), with Smith's height-correlated masking and shadowing. */
export function ggxVisibility(ggx: Ggx, toEye: Vec, toLight: Vec, alpha: f32): f32 {
  const eyeCosine = dot(ggx.normal, toEye);
  const cosine = maxf(0, dot(ggx.normal, toLight));
  return (
    (cosine * 0.5) / (cosine * smith(ggx, toEye, eyeCosine, alpha) + eyeCosine * smith(ggx, toLight, cosine, alpha))
  );
}

/** Scales a vector's parts along the surface by alpha. */
function scaleByAlpha(ggx: Ggx, v: Vec): Vec {
  const scaled = along(scale(v, ggx.alpha), ggx.normal, dot(v, ggx.normal) * (<f32>1 - ggx.alpha));
  if (ggx.stretch === 0) return scaled;
  return along(scaled, ggx.tangent, dot(v, ggx.tangent) * (alphaAlongTangent(ggx, ggx.alpha) - ggx.alpha));
}

/** VNDF sampling: picks a microfacet by how much of it the eye sees (Dupuy and Benyoub, "Spherical Caps", 2023). */
export function sampleVndf(ggx: Ggx, toEye: Vec, random: Vec): Vec {
  // Scaled by alpha, the microfacets form a hemisphere, which reflects the eye evenly into a cap of the sphere.
  const scaled = normalize(scaleByAlpha(ggx, toEye));
  const height = <f32>1 - xOf(random) * (<f32>1 + dot(scaled, ggx.normal));
  const onCap = along(sampleDisc(ggx.normal, <f32>1 - square(height), yOf(random)), ggx.normal, height);
  return normalize(scaleByAlpha(ggx, add(onCap, scaled)));
}

export function sampleReflection(ggx: Ggx, toEye: Vec, random: Vec): Vec {
  return reflect(negate(toEye), sampleVndf(ggx, toEye, random));
}

/** The pdf of the direction in which a microfacet from `sampleVndf` reflects the eye. */
export function reflectionPdf(ggx: Ggx, toEye: Vec, half: Vec): f32 {
  const eyeCosine = dot(ggx.normal, toEye);
  if (dot(ggx.normal, half) <= 0) return 0;
  return (ggxD(ggx, half, ggx.alpha) * 0.5) / (eyeCosine + smith(ggx, toEye, eyeCosine, ggx.alpha));
}
