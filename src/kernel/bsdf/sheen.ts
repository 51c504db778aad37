import { exp2, lerp, log2, maxf, minf, square } from '../maths/scalar';
import {
  add,
  along,
  choose,
  cross,
  div,
  dot,
  maxComponent,
  min4,
  mul,
  normalize,
  scale,
  splat,
  splatZ,
  sub,
  Vec,
  vec,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
} from '../maths/vector';
import { Surface, texelOf } from '../surface/surface';
import { lookUpAlbedo } from './albedo-table';

// KHR_materials_sheen: fibres that stand on cloth (Conty and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017).

@unmanaged
export class Sheen {
  color: Vec;
  /** The share of even light that it sends to the eye. */
  albedo: Vec;
  roughness: f32;
  /** The brightest channel of its own colour, with no coat over it. */
  strength: f32;
  /** The albedo of a white sheen toward the eye. */
  toEye: f32;
}

/** The paper's fit for the shadowing holds from here. */
const MIN_SHEEN_ROUGHNESS: f32 = 0.07;

/** The "Charlie" lobe, for a white sheen. */
export function charlie(normal: Vec, roughness: f32, toEye: Vec, toLight: Vec): f32 {
  const alpha = square(maxf(roughness, MIN_SHEEN_ROUGHNESS));
  const sine = cross(normal, normalize(add(toEye, toLight)));
  const cosine = vec(dot(normal, toEye), dot(normal, toLight), 0.5);
  const folded = min4(cosine, sub(splat(1), cosine));
  // Four powers at once: three for the fit of Smith's Λ, and the NDF's.
  const smooth = square(<f32>1 - alpha);
  const exponents = withW(splat(lerp(0.19823, 0.16801, smooth)), <f32>0.5 / alpha);
  const powers = exp2(mul(log2(withW(folded, dot(sine, sine))), exponents));
  const fit = along(
    div(splat(lerp(21.5473, 25.3245, smooth)), along(splat(1), powers, lerp(3.82987, 3.32435, smooth))),
    folded,
    lerp(-1.9776, -1.27393, smooth),
  );
  const mirrored = choose(f32x4.lt(cosine, splat(0.5)), fit, sub(scale(splatZ(fit), 2), fit));
  const lambda = exp2(scale(add(mirrored, splat(lerp(-4.32054, -4.85967, smooth))), <f32>Math.LOG2E));
  const ndf = (<f32>1 + <f32>0.5 / alpha) * wOf(powers);
  return ndf / ((<f32>1 + xOf(lambda) + yOf(lambda)) * xOf(cosine) * 4);
}

function whiteAlbedo(lobe: Sheen, surface: Surface, direction: Vec): f32 {
  return xOf(lookUpAlbedo(surface.material.sheenAlbedos, lobe.roughness, abs<f32>(dot(surface.normal, direction))));
}

/** Gives the share of light that goes on to the layers below. `weight` is what has come through those above. */
export function setUpSheen(lobe: Sheen, surface: Surface, weight: f32): f32 {
  const material = surface.material;
  const color = mul(material.sheenColor, texelOf(surface, material.sheenColorTexture));
  lobe.color = scale(color, weight);
  lobe.strength = minf(1, maxComponent(color));
  lobe.roughness = material.sheenRoughness * wOf(texelOf(surface, material.sheenRoughnessTexture));
  lobe.toEye = whiteAlbedo(lobe, surface, surface.toEye);
  lobe.albedo = scale(lobe.color, minf(1, lobe.toEye));
  return passedBy(lobe, lobe.toEye);
}

function passedBy(lobe: Sheen, albedo: f32): f32 {
  return <f32>1 - lobe.strength * minf(albedo, 0.999);
}

/** The lobe's value. The fourth lane is what it leaves of the layers below, beyond what `setUpSheen` gave. */
export function evaluateSheen(lobe: Sheen, surface: Surface, toLight: Vec): Vec {
  const albedo = maxf(lobe.toEye, whiteAlbedo(lobe, surface, toLight));
  const passed = passedBy(lobe, albedo) / passedBy(lobe, lobe.toEye);
  if (dot(surface.normal, toLight) <= 0) return withW(zero(), passed);
  // At the horizon, a smooth sheen's fit would reflect more light than falls on it.
  return withW(
    scale(lobe.color, charlie(surface.normal, lobe.roughness, surface.toEye, toLight) / maxf(1, albedo)),
    passed,
  );
}
