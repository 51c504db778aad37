// KHR_materials_anisotropy's BRDF for a metal, summed over every texel of the map. It shares nothing with the kernel.
import { convertLrgbToRgb } from 'culori/fn';
import { vec3 } from 'gl-matrix';
import type { Panorama } from '../../src/index.js';

export interface BrushedMetal {
  /** Grey. */
  color: number;
  roughness: number;
  strength: number;
  rotation: number;
}

/** The sRGB bytes of a point on a ball of radius 1, whose tangents run along its parallels. */
export function shadeBySpec(metal: BrushedMetal, map: Panorama, normal: vec3, eye: vec3): number[] {
  const east = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], [0, 1, 0], normal));
  const north = vec3.cross([0, 0, 0], normal, east);
  const tangent = vec3.scale([0, 0, 0], east, Math.cos(metal.rotation));
  vec3.scaleAndAdd(tangent, tangent, north, Math.sin(metal.rotation));
  const bitangent = vec3.cross([0, 0, 0], normal, tangent);
  const toEye = vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], eye, normal));
  const alphaB = metal.roughness ** 2;
  const alphaT = alphaB + (1 - alphaB) * metal.strength ** 2;
  const smith = (v: vec3): number =>
    Math.sqrt((alphaT * vec3.dot(tangent, v)) ** 2 + (alphaB * vec3.dot(bitangent, v)) ** 2 + vec3.dot(normal, v) ** 2);

  const light = [0, 0, 0];
  const toLight: vec3 = [0, 0, 0];
  const half: vec3 = [0, 0, 0];
  for (let row = 0; row < map.height; row++) {
    const polar = (Math.PI * (row + 0.5)) / map.height;
    const solidAngle = (Math.sin(polar) * 2 * Math.PI ** 2) / (map.width * map.height);
    for (let column = 0; column < map.width; column++) {
      const turn = 2 * Math.PI * ((column + 0.5) / map.width - 0.5);
      vec3.set(toLight, Math.sin(polar) * Math.cos(turn), Math.cos(polar), Math.sin(polar) * Math.sin(turn));
      const cosine = vec3.dot(normal, toLight);
      if (cosine <= 0) continue;
      vec3.normalize(half, vec3.add(half, toEye, toLight));
      const slope =
        (vec3.dot(tangent, half) / alphaT) ** 2 +
        (vec3.dot(bitangent, half) / alphaB) ** 2 +
        vec3.dot(normal, half) ** 2;
      const d = 1 / (Math.PI * alphaT * alphaB * slope ** 2);
      const v = 0.5 / (cosine * smith(toEye) + vec3.dot(normal, toEye) * smith(toLight));
      const f = metal.color + (1 - metal.color) * (1 - vec3.dot(toEye, half)) ** 5;
      for (let channel = 0; channel < 3; channel++)
        light[channel] += d * v * f * cosine * solidAngle * map.data[(row * map.width + column) * 3 + channel];
    }
  }
  return pbrNeutral(light).map((r) => 255 * convertLrgbToRgb({ r, g: 0, b: 0 }).r);
}

/** Khronos PBR Neutral, by its specification. */
function pbrNeutral(light: number[]): number[] {
  const [f90, knee, desaturation] = [0.04, 0.76, 0.15];
  const x = Math.min(...light);
  const shifted = light.map((value) => value - (x <= 2 * f90 ? x - x ** 2 / (4 * f90) : f90));
  const peak = Math.max(...shifted);
  if (peak <= knee) return shifted;
  const newPeak = 1 - (1 - knee) ** 2 / (peak + 1 - 2 * knee);
  const g = 1 / (desaturation * (peak - newPeak) + 1);
  return shifted.map((value) => ((value * newPeak) / peak) * g + newPeak * (1 - g));
}
