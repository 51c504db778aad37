import type { LoadedMaterial } from '../generated/three/core.js';

/**
 * Settles what FBX and COLLADA leave open about a Phong material. three takes all colours as sRGB, as most programs
 * mean them, but Blender's are linear.
 */
export function settlePhong(material: LoadedMaterial, isFromBlender: boolean): void {
  const { color, emissive, specular } = material;
  if (isFromBlender) for (const one of [color, emissive, specular]) one?.convertLinearToSRGB();
  // A map takes the place of its colour.
  if (material.map) {
    material.userData.plainColor = { r: color.r, g: color.g, b: color.b };
    color.setScalar(1);
  }
  if (material.emissiveMap) emissive?.setScalar(1);
  // Exporters disagree on which way round transparency runs, but none means a surface to be invisible.
  if (!((material.opacity as number) > 0)) material.opacity = 1;
}
