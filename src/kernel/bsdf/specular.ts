import { square } from '../maths/scalar';
import { add, dot, mix, negate, normalize, reflect, scale, splat, Vec, withW } from '../maths/vector';
import { clampToward, Surface } from '../surface/surface';
import { fifthPower, fresnelSchlick } from './fresnel';
import { ggxD, ggxVisibility, reflectionPdf, sampleVndf } from './ggx';

/** GGX reflection with Schlick's Fresnel term, of a metal and a dielectric's surface together. */
@unmanaged
export class Specular {
  f0: Vec;
  f90: f32;
}

/** `extraF0` adds to the reflectance. */
export function evaluateSpecular(lobe: Specular, surface: Surface, toLight: Vec, alpha: f32, extraF0: f32): Vec {
  const normal = surface.normal;
  const half = normalize(add(toLight, surface.toEye));
  const fresnel = withW(add(fresnelSchlick(lobe.f0, lobe.f90, dot(half, toLight)), splat(extraF0)), 0);
  const visibility = ggxVisibility(dot(normal, surface.toEye), dot(normal, toLight), alpha);
  return scale(fresnel, ggxD(normal, half, alpha) * visibility);
}

export function specularPdf(surface: Surface, toLight: Vec): f32 {
  const half = normalize(add(toLight, surface.toEye));
  return reflectionPdf(surface.normal, surface.toEye, half, square(surface.roughness));
}

export function sampleSpecular(surface: Surface, random: Vec): Vec {
  return reflect(negate(surface.toEye), sampleVndf(surface.normal, surface.toEye, square(surface.roughness), random));
}

/** An estimate. Roughness hides the rise in reflectance at grazing angles. */
export function specularAlbedo(lobe: Specular, surface: Surface): Vec {
  const grazing = fifthPower(<f32>1 - dot(surface.normal, surface.toEye)) * (<f32>1 - surface.roughness);
  const shadowed = <f32>1 - square(square(surface.roughness)) * 0.5;
  return withW(scale(mix(lobe.f0, splat(lobe.f90), grazing), shadowed), 0);
}

/** The direction of a delta reflection, which a shading normal mustn't send into the surface. */
export function mirrorDirection(surface: Surface): Vec {
  return clampToward(reflect(negate(surface.toEye), surface.normal), surface.geometricNormal);
}
