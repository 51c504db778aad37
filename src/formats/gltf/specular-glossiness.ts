import { linearToSrgb, srgbToLinear } from '../../maths/color.js';
import type { Material } from '../../scene/schema/material.js';
import { type ImageTexture, toFraction, toRgb } from '../colors.js';
import { combineImages } from '../combine-images.js';
import type { Field } from './field.js';

/** A dielectric's Fresnel reflectance at normal incidence. */
const f0 = 0.04;
const linear = Float64Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));

/** Converts glTF's older kind of material, pixel by pixel if its specular colour has a texture. */
export function fromSpecularGlossiness(glossy: Field, diffuseMap?: ImageTexture, specularMap?: ImageTexture): Material {
  const diffuseFactor = glossy.get('diffuseFactor').numbers([1, 1, 1, 1]).map(toFraction);
  const specularFactor = toRgb(glossy.get('specularFactor').numbers([1, 1, 1]));
  const glossiness = toFraction(glossy.get('glossinessFactor').number(1));
  const opacity = diffuseFactor[3];
  const color = [0, 0, 0];
  if (!specularMap) {
    const metallic = toMetallic(diffuseFactor, specularFactor, color);
    return { color: toRgb(color), opacity, metallic, roughness: 1 - glossiness, texture: diffuseMap };
  }

  const [diffuse, specular] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  const convert = (diffusePixel: ArrayLike<number>, specularPixel: ArrayLike<number>) => {
    for (let i = 0; i < 3; i++) {
      diffuse[i] = diffuseFactor[i] * linear[diffusePixel[i]];
      specular[i] = specularFactor[i] * linear[specularPixel[i]];
    }
    return toMetallic(diffuse, specular, color);
  };
  const colors = combineImages(diffuseMap?.image, specularMap.image, (diffusePixel, specularPixel, result) => {
    convert(diffusePixel, specularPixel);
    for (let i = 0; i < 3; i++) result[i] = 255 * linearToSrgb(color[i]);
    result[3] = diffusePixel[3];
  });
  const finishes = combineImages(diffuseMap?.image, specularMap.image, (diffusePixel, specularPixel, result) => {
    result[1] = 255 - glossiness * specularPixel[3];
    result[2] = 255 * convert(diffusePixel, specularPixel);
  });
  return {
    color: [1, 1, 1],
    opacity,
    metallic: 1,
    roughness: 1,
    texture: { ...(diffuseMap ?? specularMap), image: colors },
    metallicRoughnessTexture: { ...specularMap, image: finishes },
  };
}

/**
 * The extension scatters `diffuse` × (1 − the brightest of `specular`). Finds the metallic share m and the base colour
 * c that scatter the same, c (1 − m) (1 − f0), and for which specular = f0 (1 − m) + c m. Writes c to
 * `color`.
 */
function toMetallic(diffuse: number[], specular: number[], color: number[]): number {
  const s = Math.max(specular[0], specular[1], specular[2]);
  const scattered = (1 - s) / (1 - f0);
  // Taking c out leaves a quadratic in m.
  const b = scattered * Math.max(diffuse[0], diffuse[1], diffuse[2]) + s - 2 * f0;
  const root = (Math.sqrt(b * b + 4 * f0 * (s - f0)) - b) / (2 * f0);
  const metallic = s > f0 ? toFraction(root) : 0;
  for (let i = 0; i < 3; i++) {
    color[i] = toFraction(scattered * diffuse[i] + (metallic > 0 ? specular[i] - f0 * (1 - metallic) : 0));
  }
  return metallic;
}
