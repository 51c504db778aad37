import { exists, none } from '../maths/memory';
import { lerp, square } from '../maths/scalar';
import { add, along, dot, mix, negate, normalize, reflect, scale, splat, Vec, withW, xOf, yOf } from '../maths/vector';
import { clampToward, Surface } from '../surface/surface';
import { lookUpAlbedo } from './albedo-table';
import { fresnelSchlick } from './fresnel';
import { alphaAlongTangent, Ggx, ggxD, ggxVisibility, isRough, reflectionPdf } from './ggx';
import { filmOverSpecular, ThinFilm } from './thin-film';

/** GGX reflection with Schlick's Fresnel term: of a metal and a dielectric's surface together, or of a clear coat. */
@unmanaged
export class Specular extends Ggx {
  f0: Vec;
  /** The share of even light that it sends to the eye. */
  albedo: Vec;
  f90: f32;
  /** 0 if it has none. */
  film: ThinFilm = none<ThinFilm>();
}

/** The terms of its albedo from a direction, as `lookUpAlbedo` gives them. */
export function splitSum(lobe: Ggx, surface: Surface, direction: Vec): Vec {
  const cosine = abs<f32>(dot(lobe.normal, direction));
  const roughness = lobe.stretch > 0 ? isotropicRoughness(lobe, direction, cosine) : lobe.roughness;
  return lookUpAlbedo(surface.material.specularAlbedos, roughness, cosine);
}

/** That of an isotropic lobe that loses as much light as this one. The constants are a fit to their albedos. */
function isotropicRoughness(lobe: Ggx, direction: Vec, cosine: f32): f32 {
  const wide = alphaAlongTangent(lobe, lobe.alpha);
  const lengthwise = square(dot(lobe.tangent, direction));
  const across = <f32>1 - square(cosine) - lengthwise;
  return sqrt<f32>(lerp(lobe.alpha, wide, <f32>0.58 - lengthwise * 0.2 + across * (wide - 0.6) * 0.7));
}

/** Call once its microfacets and its film are set up. */
export function setUpSpecular(lobe: Specular, surface: Surface, f0: Vec, f90: f32): void {
  const cosine = dot(lobe.normal, surface.toEye);
  lobe.f0 = f0;
  lobe.f90 = f90;
  if (!isRough(lobe)) {
    lobe.albedo = specularReflectance(lobe, cosine);
    return;
  }
  const terms = splitSum(lobe, surface, surface.toEye);
  lobe.albedo = withW(along(splat(f90 * yOf(terms)), f0, xOf(terms)), 0);
  if (!exists(lobe.film)) return;
  // The rougher it is, the less the angle at which its microfacets are seen depends on the surface's.
  const ofFilm = filmOverSpecular(lobe.film, lerp(cosine, 0.85, lobe.alpha));
  lobe.albedo = mix(lobe.albedo, scale(ofFilm, xOf(terms) + yOf(terms)), lobe.film.strength);
}

function specularReflectance(lobe: Specular, cosine: f32): Vec {
  const bare = fresnelSchlick(lobe.f0, lobe.f90, cosine);
  return exists(lobe.film) ? mix(bare, filmOverSpecular(lobe.film, cosine), lobe.film.strength) : bare;
}

export function evaluateSpecular(lobe: Specular, toEye: Vec, toLight: Vec, alpha: f32): Vec {
  const half = normalize(add(toLight, toEye));
  const microfacets = ggxD(lobe, half, alpha) * ggxVisibility(lobe, toEye, toLight, alpha);
  return scale(specularReflectance(lobe, dot(half, toLight)), microfacets);
}

export function specularPdf(lobe: Specular, toEye: Vec, toLight: Vec): f32 {
  return reflectionPdf(lobe, toEye, normalize(add(toLight, toEye)));
}

/** The direction of a delta reflection, which a shading normal mustn't send into the surface. */
export function mirrorDirection(surface: Surface, normal: Vec): Vec {
  return clampToward(reflect(negate(surface.toEye), normal), surface.geometricNormal);
}
