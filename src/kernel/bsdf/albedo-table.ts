import { read } from '../maths/memory';
import { fraction, saturate } from '../maths/scalar';
import { mix, Vec } from '../maths/vector';

// A lobe's directional albedo has no closed form, so it is integrated once, into a table: a row for each roughness from 0
// to 1, and a column for each √cos θ, which puts more of them near the horizon.

export const ALBEDO_SIZE = 16;

/** An albedo of two terms, in x and y. z and w are their means over the cosine-weighted hemisphere. */
export function lookUpAlbedo(table: usize, roughness: f32, cosine: f32): Vec {
  const last = <f32>(ALBEDO_SIZE - 1) * 0.99999;
  const x = sqrt<f32>(saturate(cosine)) * last;
  const y = saturate(roughness) * last;
  const cell = table + <usize>(<i32>y * ALBEDO_SIZE + <i32>x) * sizeof<Vec>();
  const smoother = mix(read<Vec>(cell, 0), read<Vec>(cell, 1), fraction(x));
  const rougher = mix(read<Vec>(cell, ALBEDO_SIZE), read<Vec>(cell, ALBEDO_SIZE + 1), fraction(x));
  return mix(smoother, rougher, fraction(y));
}
