import { lerp, maxf, minf, square } from '../maths/scalar';
import { absolute, max4, scale, splat, sub, Vec, withW, zero } from '../maths/vector';
import { Material, Trait } from '../surface/material';

// KHR_materials_dispersion. A ray is white until it meets glass that splits colours. From there it stands for one hue,
// from 0 for red to 1 for violet.

export const WHITE: f32 = -1;

/** Cauchy's equation, fitted to the index at the d line and the Abbe number. */
export function iorAt(material: Material, hue: f32): f32 {
  const nanometres = lerp(680, 430, hue);
  const spread = ((material.ior - 1) * material.dispersion) / 20;
  return maxf(1, material.ior + spread * (<f32>523655 / square(nanometres) - 1.5168));
}

/** What a hue's light counts for in each channel; the mean over all hues is white. Hues 1/6, 1/2 and 5/6 are the primaries. */
export function weightsOf(hue: f32): Vec {
  const position = minf(2, maxf(0, hue * 3 - 0.5));
  return withW(scale(max4(zero(), sub(splat(1), absolute(sub(splat(position), f32x4(0, 1, 2, 0))))), 3), 1);
}

export function splitsColors(material: Material): bool {
  return material.dispersion > 0 && (material.traits & (Trait.Glass | Trait.Pane)) === Trait.Glass;
}
