import { square } from '../maths/scalar';
import { mix, splat, Vec, withW } from '../maths/vector';

export function fifthPower(x: f32): f32 {
  return square(square(x)) * x;
}

/** f0: the share of light that a dielectric reflects head-on. */
export function f0Of(ior: f32): f32 {
  return square((ior - 1) / (ior + 1));
}

/** Schlick's approximation, between the reflectance head-on and that at a grazing angle. */
export function fresnelSchlick(f0: Vec, f90: f32, cosine: f32): Vec {
  return withW(mix(f0, splat(f90), fifthPower(<f32>1 - cosine)), 0);
}

/** Fresnel's equations. `eta` is the index on the eye's side over that on the other. Past the critical angle, 1. */
export function fresnelDielectric(eta: f32, cosine: f32, strength: f32): f32 {
  const refractedSquared = <f32>1 - square(eta) * (<f32>1 - square(cosine));
  if (refractedSquared <= 0) return 1;
  const refracted = sqrt<f32>(refractedSquared);
  const across = (eta * cosine - refracted) / (eta * cosine + refracted);
  const parallel = (cosine - eta * refracted) / (cosine + eta * refracted);
  return (square(across) + square(parallel)) * 0.5 * strength;
}
