import { exists, nth } from '../maths/memory';
import { maxf, minf, roughLog2, saturate } from '../maths/scalar';
import { add, dot, mix, mul, Vec, vec } from '../maths/vector';
import { coordsOf, EquirectMap, sampleEquirect } from './equirect';

@unmanaged
export class Hemisphere {
  color: Vec;
  groundColor: Vec;
  up: Vec;
}

/** All the light that comes from every direction: ambient and hemisphere lights and the environment map. */
@unmanaged
export class Environment {
  ambient: Vec;
  /** The environment map's tint, and its axes in the world. */
  color: Vec;
  right: Vec;
  up: Vec;
  back: Vec;
  hemispheres: Hemisphere;
  hemisphereCount: i32;
  /** 0 if there is none. */
  map: EquirectMap;
  /** The map prefiltered for an alpha of 1, as a matte surface sees it, then ½, ¼ and so on. The last is the map itself. */
  levels: EquirectMap;
  lastLevel: i32;
  /** For `path`: the cdfs of the map's power, by row and then within each row. */
  marginalCdf: usize;
  conditionalCdfs: usize;
  /** The pdf with which a direction is picked from those, over the map's luminance there. */
  pdfPerLuminance: f32;
  isDark: bool;
}

export function environmentCoords(environment: Environment, direction: Vec): Vec {
  return coordsOf(
    vec(dot(direction, environment.right), dot(direction, environment.up), dot(direction, environment.back)),
  );
}

/** The light of the ambient and hemisphere lights from a direction. At `blur` 1, what a white matte surface shows. */
export function uniformRadiance(environment: Environment, direction: Vec, blur: f32): Vec {
  let light = environment.ambient;
  for (let i = 0; i < environment.hemisphereCount; i++) {
    const hemisphere = nth(environment.hemispheres, i);
    const skyward = saturate((dot(direction, hemisphere.up) * 0.5) / maxf(blur, 1e-3) + 0.5);
    light = add(light, mix(hemisphere.groundColor, hemisphere.color, skyward));
  }
  return light;
}

/** The environment map as a surface of this roughness reflects it. */
export function mapRadiance(environment: Environment, direction: Vec, roughness: f32): Vec {
  const uv = environmentCoords(environment, direction);
  const level = minf(roughLog2(minf(roughness, 1)) * -2, <f32>environment.lastLevel);
  const rougher = nth(environment.levels, <i32>level);
  const share = level - floor<f32>(level);
  const light = sampleEquirect(rougher, uv);
  return mul(environment.color, share > 0 ? mix(light, sampleEquirect(nth(rougher, 1), uv), share) : light);
}

/** The whole environment, likewise. */
export function environmentRadiance(environment: Environment, direction: Vec, roughness: f32): Vec {
  const light = uniformRadiance(environment, direction, roughness);
  return exists(environment.map) ? add(light, mapRadiance(environment, direction, roughness)) : light;
}
