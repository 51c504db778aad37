import { exists, none } from '../maths/memory';
import { exp2 } from '../maths/scalar';
import { scale, splat, Vec } from '../maths/vector';
import { Material, Trait } from './material';
import { Surface } from './surface';

// A ray's medium is the solid glass that it last entered, or 0 in the open.

/** The share of light that is left after `distance` on the way to a surface, by the Beer–Lambert law. */
export function attenuationTo(surface: Surface, medium: Material, distance: f32): Vec {
  if (surface.material.traits & Trait.Volume && !surface.isFront) medium = surface.material;
  return exists(medium) && v128.any_true(medium.attenuation) ? exp2(scale(medium.attenuation, distance)) : splat(1);
}

/** The medium of a ray that leaves a surface, given that of the ray that met it. */
export function mediumOnward(surface: Surface, medium: Material, isTransmitted: bool): Material {
  if (!(surface.material.traits & Trait.Volume)) return medium;
  if (isTransmitted === surface.isFront) return surface.material;
  return isTransmitted ? none<Material>() : medium;
}
