import { exists } from '../maths/memory';
import { exp2, root, square } from '../maths/scalar';
import { along, dot, negate, scale, splat, Vec } from '../maths/vector';
import { Material, Trait } from './material';
import { Surface } from './surface';

/** The index of refraction on the eye's side over that on the other. */
export function indexRatio(surface: Surface): f32 {
  const ior = surface.material.ior;
  return surface.isFront || surface.material.thin ? <f32>1 / ior : ior;
}

/** The share of light that glass reflects where it faces `normal`, by Fresnel's equations. Past the critical angle, 1. */
export function glassReflectance(surface: Surface, normal: Vec): f32 {
  const ratio = indexRatio(surface);
  const incoming = abs<f32>(dot(normal, surface.toEye));
  const outgoingSquared = <f32>1 - square(ratio) * (<f32>1 - square(incoming));
  if (outgoingSquared <= 0) return 1;
  const outgoing = sqrt<f32>(outgoingSquared);
  const across = (ratio * incoming - outgoing) / (ratio * incoming + outgoing);
  const parallel = (incoming - ratio * outgoing) / (incoming + ratio * outgoing);
  return (square(across) + square(parallel)) * 0.5 * surface.glassSpecular;
}

/** The direction in which the rest goes on, by Snell's law. */
export function refract(surface: Surface, normal: Vec): Vec {
  if (surface.material.thin) return negate(surface.toEye);
  const ratio = indexRatio(surface);
  const incoming = dot(normal, surface.toEye);
  const outgoing = root(<f32>1 - square(ratio) * (<f32>1 - square(incoming)));
  return along(scale(surface.toEye, -ratio), normal, ratio * incoming - outgoing);
}

/**
 * The share of light that is left after `distance` on the way to a surface, by the Beer–Lambert law. `medium` is the
 * glass that the ray last entered, or 0.
 */
export function attenuationTo(surface: Surface, medium: Material, distance: f32): Vec {
  if (surface.material.traits & Trait.Volume && !surface.isFront) medium = surface.material;
  return exists(medium) && v128.any_true(medium.attenuation) ? exp2(scale(medium.attenuation, distance)) : splat(1);
}

/** The medium of a ray that leaves a surface, given that of the ray that met it. */
export function mediumOnward(surface: Surface, medium: Material, passesThrough: bool): Material {
  if (!(surface.material.traits & Trait.Volume)) return medium;
  if (passesThrough === surface.isFront) return surface.material;
  return passesThrough ? changetype<Material>(0) : medium;
}
