import { hash, toUnit } from '../maths/random';
import { fraction, lerp, maxf, minf, saturate, smoothstep } from '../maths/scalar';
import { mix, scale, Vec } from '../maths/vector';

// Each pattern is averaged over a box `width` × `height` round (u, v), so that it fades to its mean and never shimmers.

/** The share of the interval x ± width / 2 that lies in the first `duty` of a whole unit. */
function pulse(x: f32, width: f32, duty: f32): f32 {
  const span = maxf(width, 1e-3);
  const from = fraction(x) - span * 0.5;
  const to = from + span;
  const covered = (floor<f32>(to) - floor<f32>(from)) * duty + minf(fraction(to), duty) - minf(fraction(from), duty);
  return saturate(covered / span);
}

function randomAt(x: f32, y: f32): f32 {
  return toUnit(hash(<u32>(<i32>x) * 0x9e3779b1 + <u32>(<i32>y) * 0x85ebca77));
}

/** Smooth noise from −½ to ½, with features one unit apart. It fades out as `width` passes their size. */
function noise(x: f32, y: f32, width: f32): f32 {
  if (width >= 1) return 0;
  const left = floor<f32>(x);
  const top = floor<f32>(y);
  const across = smoothstep(0, 1, x - left);
  const above = lerp(randomAt(left, top), randomAt(left + 1, top), across);
  const below = lerp(randomAt(left, top + 1), randomAt(left + 1, top + 1), across);
  return (lerp(above, below, smoothstep(0, 1, y - top)) - 0.5) * (<f32>1 - width);
}

export function checker(first: Vec, second: Vec, u: f32, v: f32, width: f32, height: f32): Vec {
  const column = pulse(u, width, 0.5);
  const row = pulse(v, height, 0.5);
  return mix(first, second, column + row - column * row * 2);
}

export function brick(clay: Vec, mortar: Vec, u: f32, v: f32, width: f32, height: f32): Vec {
  const joint: f32 = 0.1;
  const y = v * 4 + joint * 0.5;
  const course = floor<f32>(y);
  const x = u * 2 + course * 0.5 + joint * 0.25;
  const solid = (<f32>1 - pulse(x, width * 2, joint * 0.5)) * (<f32>1 - pulse(y, height * 4, joint));
  const blur = maxf(width, height);
  const firing = (randomAt(floor<f32>(x), course) - 0.5) * saturate(<f32>1 - blur * 4);
  const grit = noise(u * 14, v * 14, blur * 14) + noise(u * 70, v * 70, blur * 70);
  return scale(mix(mortar, scale(clay, firing * 0.55 + 1), solid), grit * 0.2 + 1);
}

/** A board sawn along the trunk, with the grain running along u. */
export function wood(pale: Vec, dark: Vec, u: f32, v: f32, width: f32, height: f32): Vec {
  const blur = maxf(width * 0.2, height);
  const ring = v * 11 + noise(u * 0.9, v * 2.2, 0) * 5 + noise(u * 3, v * 9, blur * 9) * 0.8;
  // Each year's wood darkens slowly, then ends sharply.
  const lateWood = (pulse(ring, blur * 11 + 0.12, 0.2) + pulse(ring + 0.25, blur * 11 + 0.45, 0.45)) * 0.5;
  const fibres = noise(u * 5, v * 150, blur * 150) * 0.4 + noise(u * 0.7, v * 24, blur * 24) * 0.35;
  return mix(pale, dark, saturate(lateWood * 0.7 + fibres + 0.18));
}
