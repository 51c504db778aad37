import { smoothstep } from '../maths/scalar';
import { dot, scale, Vec } from '../maths/vector';
import { Surface } from '../surface/surface';
import { fifthPower } from './fresnel';

/** Lambert's lobe, under a specular layer that takes its share of the light on the way in and on the way out. */
@unmanaged
export class Diffuse {
  color: Vec;
  /** The layer's share is f0 + rise (1 − cos θ)⁵. */
  f0: f32;
  rise: f32;
}

/** `f0` and `strength` are the specular layer's. */
export function setUpDiffuse(lobe: Diffuse, surface: Surface, weight: f32, f0: f32, strength: f32): void {
  lobe.color = scale(surface.color, weight);
  lobe.f0 = lobe.rise = 0;
  if (weight * strength === 0) return;
  lobe.f0 = f0 * strength;
  // Roughness hides most of the rise at grazing angles. This curve lies just above what GGX reflects there.
  lobe.rise = (<f32>1 - smoothstep(0, 0.8, surface.roughness) * 0.9) * (<f32>1 - f0) * strength;
  lobe.color = scale(lobe.color, throughLayer(lobe, dot(surface.normal, surface.toEye)) / (<f32>1 - lobe.f0));
}

function throughLayer(lobe: Diffuse, cosine: f32): f32 {
  return <f32>1 - lobe.f0 - lobe.rise * fifthPower(<f32>1 - cosine);
}

export function evaluateDiffuse(lobe: Diffuse, cosine: f32): Vec {
  return scale(lobe.color, throughLayer(lobe, cosine) * cosine);
}

/** (1 − cos θ)⁵ averages 1/21 over the cosine-weighted hemisphere. */
export function diffuseAlbedo(lobe: Diffuse): Vec {
  return scale(lobe.color, <f32>1 - lobe.f0 - lobe.rise / 21);
}
