import { exists, nth } from '../maths/memory';
import { least, most, saturate } from '../maths/scalar';
import { add, dot, mix, mul, Vec, vec } from '../maths/vector';
import { coordsOf, Panorama, samplePanorama } from './panorama';

@unmanaged
export class Hemisphere {
  color: Vec;
  groundColor: Vec;
  up: Vec;
}

/** All the light that comes from every direction: ambient and hemisphere lights and the environment map. */
@unmanaged
export class Sky {
  ambient: Vec;
  /** The environment map's tint, and its axes in the world. */
  color: Vec;
  right: Vec;
  up: Vec;
  back: Vec;
  hemispheres: Hemisphere;
  hemisphereCount: i32;
  /** PANORAMA_LEVELS copies of the map, from sharp to blurred as a matte surface sees it; 0 if there is no map. */
  levels: Panorama;
  /** For `path`: running totals of the map's power, by row and then within each row. */
  rowTotals: usize;
  texelTotals: usize;
  /** The density with which a direction is picked from those, over the map's luminance there. */
  densityPerLuminance: f32;
  isDark: bool;
}

export const PANORAMA_LEVELS = 5;

export function panoramaCoords(sky: Sky, direction: Vec): Vec {
  return coordsOf(vec(dot(direction, sky.right), dot(direction, sky.up), dot(direction, sky.back)));
}

/** The light of the ambient and hemisphere lights from a direction. At `blur` 1, what a white matte surface shows. */
export function evenLight(sky: Sky, direction: Vec, blur: f32): Vec {
  let light = sky.ambient;
  for (let i = 0; i < sky.hemisphereCount; i++) {
    const hemisphere = nth(sky.hemispheres, i);
    const skyward = saturate((dot(direction, hemisphere.up) * 0.5) / most(blur, 1e-3) + 0.5);
    light = add(light, mix(hemisphere.groundColor, hemisphere.color, skyward));
  }
  return light;
}

/** The environment map as a surface of this roughness reflects it. */
export function panoramaLight(sky: Sky, direction: Vec, roughness: f32): Vec {
  const uv = panoramaCoords(sky, direction);
  const level = least(roughness * 4.6, <f32>(PANORAMA_LEVELS - 1));
  const sharper = nth(sky.levels, <i32>level);
  const share = level - floor<f32>(level);
  const light = samplePanorama(sharper, uv);
  return mul(sky.color, share > 0 ? mix(light, samplePanorama(nth(sharper, 1), uv), share) : light);
}

/** The whole sky, likewise. */
export function skyLight(sky: Sky, direction: Vec, roughness: f32): Vec {
  const light = evenLight(sky, direction, roughness);
  return exists(sky.levels) ? add(light, panoramaLight(sky, direction, roughness)) : light;
}
