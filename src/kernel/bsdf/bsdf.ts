import { none } from '../maths/memory';
import { lerp, minf } from '../maths/scalar';
import { add, along, maxComponent, min4, mul, scale, splat, Vec, withW, wOf, xOf, zero } from '../maths/vector';
import { Trait } from '../surface/material';
import { Surface, texelOf } from '../surface/surface';
import { setUpAnisotropy } from './anisotropy';
import { setUpCoat } from './coat';
import { Dielectric, dielectricReflectance, isRoughDielectric } from './dielectric';
import { Diffuse, meanThroughLayer, setUpDiffuse } from './diffuse';
import { f0Of } from './fresnel';
import { isRough, setUpGgx } from './ggx';
import { Multiscatter, setUpMultiscatter } from './multiscatter';
import { Sheen, setUpSheen } from './sheen';
import { Specular, setUpSpecular } from './specular';
import { filmPeak, setUpThinFilm, ThinFilm } from './thin-film';

// The one BSDF: glTF 2.0's material (its appendix B) and its extensions as a sum of lobes, with a share of perfect mirror.
// This file sets it up; `evaluate.ts` and `sampling.ts` do the rest.

/** Flags for the lobes that a BSDF has. */
export enum Lobe {
  Diffuse = 1,
  RoughSpecular = 2,
  RoughDielectric = 4,
  SmoothSpecular = 8,
  SmoothDielectric = 16,
  Mirror = 32,
  Multiscatter = 64,
  DiffuseTransmission = 128,
  Sheen = 256,
  RoughCoat = 512,
  SmoothCoat = 1024,
}

export const DELTA = Lobe.SmoothSpecular | Lobe.SmoothDielectric | Lobe.Mirror | Lobe.SmoothCoat;
export const NON_DELTA = ~DELTA;
export const SPECULAR = Lobe.RoughSpecular | Lobe.SmoothSpecular;
export const DIELECTRIC = Lobe.RoughDielectric | Lobe.SmoothDielectric;
export const COAT = Lobe.RoughCoat | Lobe.SmoothCoat;
/** Those that lie over the others. */
export const LAYERS = COAT | Lobe.Sheen;

/** Each lobe's weight includes what the layers over it let through toward the eye. */
@unmanaged
export class Bsdf {
  surface: Surface = new Surface();
  diffuse: Diffuse = new Diffuse();
  specular: Specular = new Specular();
  dielectric: Dielectric = new Dielectric();
  multiscatter: Multiscatter = new Multiscatter();
  film: ThinFilm = new ThinFilm();
  sheen: Sheen = new Sheen();
  coat: Specular = new Specular();
  mirror: f32;
  lobes: i32;
}

/** Splits the material of `bsdf.surface` among the lobes. */
export function setUpBsdf(bsdf: Bsdf): void {
  const surface = bsdf.surface;
  const material = surface.material;
  let transmission = material.transmission;
  let tint = material.specularColor;
  let strength = material.specular;
  if (material.hasTextures) {
    transmission *= xOf(texelOf(surface, material.transmissionTexture));
    tint = mul(tint, texelOf(surface, material.specularColorTexture));
    strength *= wOf(texelOf(surface, material.specularTexture));
  }
  bsdf.lobes = 0;
  const lit: f32 = material.unlit ? 0 : material.hasFinishes ? setUpLayers(bsdf) : 1;
  const unmirrored = lit - lit * material.reflectivity;
  const metal = unmirrored * surface.metallic;
  const glass = (unmirrored - metal) * transmission;
  const plastic = unmirrored - metal - glass;
  const f0 = scale(min4(splat(1), scale(tint, f0Of(material.ior))), strength);
  let lobes = bsdf.lobes;

  const specular = bsdf.specular;
  let overDiffuse = maxComponent(f0);
  let f90 = strength;
  setUpGgx(specular, surface.normal, surface.roughness);
  specular.film = none<ThinFilm>();
  if (material.hasFinishes) {
    const film = bsdf.film;
    if (material.anisotropy > 0) setUpAnisotropy(specular, surface);
    if (material.iridescence > 0 && setUpThinFilm(film, surface, withW(surface.color, metal), withW(f0, plastic))) {
      specular.film = film;
      if (plastic > 0) overDiffuse = lerp(overDiffuse, filmPeak(film), film.strength);
      f90 = lerp(f90, 1, film.strength);
    }
  }
  specular.f90 = 0;
  if (metal + plastic * f90 > 0) {
    setUpSpecular(specular, surface, along(scale(surface.color, metal), f0, plastic), metal + plastic * strength);
    lobes |= isRough(specular) ? Lobe.RoughSpecular : Lobe.SmoothSpecular;
    if (metal > 0 && setUpMultiscatter(bsdf.multiscatter, surface, specular, metal)) lobes |= Lobe.Multiscatter;
  }

  setUpDiffuse(bsdf.diffuse, surface, plastic, overDiffuse, f90);
  if (maxComponent(bsdf.diffuse.color) > 0) lobes |= Lobe.Diffuse;
  if (material.hasFinishes && maxComponent(bsdf.diffuse.transmitted) > 0) lobes |= Lobe.DiffuseTransmission;

  const dielectric = bsdf.dielectric;
  dielectric.weight = glass;
  if (glass > 0) {
    dielectric.strength = strength * minf(1, maxComponent(tint));
    dielectric.ior = material.ior;
    dielectric.top = specular;
    lobes |= isRoughDielectric(dielectric) ? Lobe.RoughDielectric : Lobe.SmoothDielectric;
  }
  bsdf.mirror = lit - unmirrored;
  bsdf.lobes = bsdf.mirror > 0 ? lobes | Lobe.Mirror : lobes;
}

/** Gives the share of light that the coat and the sheen leave for the other lobes. They lie on a solid's outside only. */
function setUpLayers(bsdf: Bsdf): f32 {
  const surface = bsdf.surface;
  const material = surface.material;
  let passed: f32 = 1;
  if (material.traits & Trait.Volume && !surface.isFront) return passed;
  if (material.clearcoat > 0) {
    passed = setUpCoat(bsdf.coat, surface);
    surface.emission = scale(surface.emission, passed);
    if (bsdf.coat.f90 > 0) bsdf.lobes |= isRough(bsdf.coat) ? Lobe.RoughCoat : Lobe.SmoothCoat;
  }
  if (material.sheenAlbedos) {
    passed *= setUpSheen(bsdf.sheen, surface, passed);
    if (bsdf.sheen.strength > 0) bsdf.lobes |= Lobe.Sheen;
  }
  return passed;
}

/** The albedo of the rough specular lobe, with what it scatters more than once. */
export function glossAlbedo(bsdf: Bsdf): Vec {
  if (!(bsdf.lobes & Lobe.RoughSpecular)) return zero();
  return bsdf.lobes & Lobe.Multiscatter ? add(bsdf.specular.albedo, bsdf.multiscatter.albedo) : bsdf.specular.albedo;
}

/** The albedo of the lobes that take light from the whole of the eye's side. */
export function matteAlbedo(bsdf: Bsdf): Vec {
  const diffuse = scale(bsdf.diffuse.color, meanThroughLayer(bsdf.diffuse));
  return bsdf.lobes & Lobe.Sheen ? add(diffuse, bsdf.sheen.albedo) : diffuse;
}

/** About the albedo of the non-delta lobes. */
export function nonDeltaAlbedo(bsdf: Bsdf): Vec {
  let albedo = add(add(bsdf.diffuse.color, bsdf.diffuse.transmitted), glossAlbedo(bsdf));
  if (bsdf.lobes & Lobe.RoughDielectric) albedo = along(albedo, bsdf.surface.color, bsdf.dielectric.weight);
  if (bsdf.lobes & Lobe.Sheen) albedo = add(albedo, bsdf.sheen.albedo);
  return bsdf.lobes & Lobe.RoughCoat ? add(albedo, bsdf.coat.albedo) : albedo;
}

/** Leaves the lobes that `NO_HIGHLIGHTS` leaves out. */
export function removeMatteLobes(bsdf: Bsdf): void {
  bsdf.diffuse.color = bsdf.diffuse.transmitted = zero();
  bsdf.lobes &= ~(Lobe.Diffuse | Lobe.DiffuseTransmission | Lobe.Multiscatter | Lobe.Sheen);
}

/** What its glass lets through of a ray that is taken not to bend. */
export function straightTransmittance(bsdf: Bsdf): Vec {
  const reflectance = wOf(dielectricReflectance(bsdf.dielectric, bsdf.surface, bsdf.surface.normal));
  return scale(bsdf.surface.color, bsdf.dielectric.weight * (<f32>1 - reflectance));
}
