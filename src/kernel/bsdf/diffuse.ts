import { minf, smoothstep } from '../maths/scalar';
import { dot, mul, scale, Vec, wOf, zero } from '../maths/vector';
import { Surface, texelOf } from '../surface/surface';
import { fifthPower } from './fresnel';

/** Lambert's lobe, under a specular layer that takes its share of the light on the way in and on the way out. */
@unmanaged
export class Diffuse {
  color: Vec;
  /** KHR_materials_diffuse_transmission: the colour that comes through from the other side. */
  transmitted: Vec;
  /** The layer's share is f0 + rise (1 − cos θ)⁵. */
  f0: f32;
  rise: f32;
}

/** `f0` and `f90` are the specular layer's. */
export function setUpDiffuse(lobe: Diffuse, surface: Surface, weight: f32, f0: f32, f90: f32): void {
  lobe.f0 = lobe.rise = 0;
  if (weight * f90 > 0) {
    lobe.f0 = minf(f0, f90 * 0.9999);
    // Roughness hides most of the rise at grazing angles. This curve lies just above what GGX reflects there.
    lobe.rise = (<f32>1 - smoothstep(0, 0.8, surface.roughness) * 0.9) * (f90 - lobe.f0);
    weight *= throughLayer(lobe, dot(surface.normal, surface.toEye)) / (<f32>1 - lobe.f0);
  }
  lobe.color = scale(surface.color, weight);
  lobe.transmitted = zero();
  const material = surface.material;
  if (material.diffuseTransmission === 0) return;
  const share = material.diffuseTransmission * wOf(texelOf(surface, material.diffuseTransmissionTexture));
  const color = mul(material.diffuseTransmissionColor, texelOf(surface, material.diffuseTransmissionColorTexture));
  lobe.color = scale(lobe.color, <f32>1 - share);
  lobe.transmitted = scale(color, weight * share);
}

function throughLayer(lobe: Diffuse, cosine: f32): f32 {
  return <f32>1 - lobe.f0 - lobe.rise * fifthPower(<f32>1 - cosine);
}

export function evaluateDiffuse(lobe: Diffuse, cosine: f32): Vec {
  return scale(lobe.color, throughLayer(lobe, cosine) * cosine);
}

/** `cosine` is measured from the other side. */
export function evaluateDiffuseTransmission(lobe: Diffuse, cosine: f32): Vec {
  return scale(lobe.transmitted, throughLayer(lobe, cosine) * cosine);
}

/** (1 − cos θ)⁵ averages 1/21 over the cosine-weighted hemisphere. */
export function meanThroughLayer(lobe: Diffuse): f32 {
  return <f32>1 - lobe.f0 - lobe.rise / 21;
}
