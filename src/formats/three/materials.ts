import { toDegrees } from '../../maths/vector.js';
import type { Material } from '../../scene/schema/material.js';
import { toEmission, toFraction, toRgb, toRoughness } from '../colors.js';
import type { TextureReader } from './textures.js';
import { colorOf, numberOf, Three, type ThreeMaterial, textureOf } from './types.js';

const unreadMaps = {
  bumpMap: 'height maps (bump)',
  displacementMap: 'displacement maps',
  lightMap: 'light maps',
  specularMap: 'specular maps',
  matcap: 'matcaps',
  gradientMap: 'toon shading',
};

const within = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** Gives nothing for a shader of the user's own, or a material that shows depths or normals. */
export function readMaterial(
  material: ThreeMaterial,
  textures: TextureReader,
  leaveOut: (what: string) => void,
): Material | undefined {
  if (!material.color || material.isShaderMaterial) return void leaveOut(`the shading of ${material.type}`);
  for (const [key, what] of Object.entries(unreadMaps)) if (textureOf(material, key)) leaveOut(what);
  const alphaCutoff = numberOf(material, 'alphaTest', 0);
  const alphaMode = material.transparent || material.alphaHash ? 'blend' : alphaCutoff > 0 ? 'mask' : 'opaque';
  const base: Material = {
    color: toRgb(colorOf(material, 'color', 1)),
    texture: textures.readBase(material),
    vertexColors: Boolean(material.vertexColors),
    doubleSided: material.side === Three.DoubleSide,
    opacity: alphaMode === 'opaque' ? 1 : toFraction(numberOf(material, 'opacity', 1)),
    alphaMode,
    ...(alphaMode === 'mask' && { alphaCutoff }),
  };
  if (material.isMeshBasicMaterial) return { ...base, unlit: true };

  const emissionTexture = textures.readColors(material, 'emissiveMap');
  // Without its map, the whole surface would glow.
  const glow = textureOf(material, 'emissiveMap') && !emissionTexture ? 0 : numberOf(material, 'emissiveIntensity', 1);
  const isObjectSpace = material.normalMapType === 1;
  if (isObjectSpace && material.normalMap) leaveOut('object-space normal maps');
  const [normalTexture, normalScale] = isObjectSpace ? [] : textures.readNormals(material, 'normalMap', 'normalScale');
  return {
    ...base,
    ...toEmission(colorOf(material, 'emissive', 0).map((value) => Math.min(value * glow, 1e9))),
    emissionTexture,
    normalTexture,
    normalScale,
    occlusionTexture: textures.read(material, 'aoMap'),
    occlusionStrength: toFraction(numberOf(material, 'aoMapIntensity', 1)),
    ...readGloss(material, textures),
    ...(material.isMeshPhysicalMaterial === true && readFinishes(material, textures)),
  };
}

function readGloss(material: ThreeMaterial, textures: TextureReader): Material {
  if (material.isMeshStandardMaterial) {
    return {
      metallic: toFraction(numberOf(material, 'metalness', 0)),
      roughness: toFraction(numberOf(material, 'roughness', 1)),
      metallicRoughnessTexture: textures.readMetallicRoughness(material),
    };
  }
  if (!material.isMeshPhongMaterial) return { roughness: 1, specular: 0 };
  // Phong's specular colour is the reflectance head-on, which for glTF's non-metals is at most 0.04.
  const specular = toFraction(Math.max(...colorOf(material, 'specular', 0)) / 0.04);
  return { roughness: toRoughness(numberOf(material, 'shininess', 30)), specular };
}

/** What MeshPhysicalMaterial adds. Its keys are glTF's under other names. */
function readFinishes(material: ThreeMaterial, textures: TextureReader): Material {
  const number = (key: string, fallback = 0) => numberOf(material, key, fallback);
  const fraction = (key: string, fallback = 0) => toFraction(number(key, fallback));
  const map = (key: string) => textures.read(material, key);
  const [red, green, blue] = colorOf(material, 'specularColor', 1).map((value) => within(value, 0, 1e6));
  const [clearcoatNormalTexture, clearcoatNormalScale] =
    number('clearcoat') > 0 ? textures.readNormals(material, 'clearcoatNormalMap', 'clearcoatNormalScale') : [];
  const [thinnest = number('iridescenceThicknessMinimum', 100), thickest = number('iridescenceThicknessMaximum', 400)] =
    'iridescenceThicknessMaximum' in material ? [] : ((material.iridescenceThicknessRange ?? []) as number[]);
  return {
    ior: within(number('ior', 1.5), 1, 1000),
    specular: fraction('specularIntensity', 1),
    specularColor: [red, green, blue],
    specularTexture: map('specularIntensityMap'),
    specularColorTexture: textures.readColors(material, 'specularColorMap'),
    ...(number('transmission') > 0 && {
      transmission: fraction('transmission'),
      transmissionTexture: map('transmissionMap'),
      thin: !(number('thickness') > 0),
      dispersion: within(number('dispersion'), 0, 40),
      ...(number('attenuationDistance') > 0 && {
        attenuationDistance: number('attenuationDistance'),
        attenuationColor: toRgb(colorOf(material, 'attenuationColor', 1)),
      }),
    }),
    ...(number('clearcoat') > 0 && {
      clearcoat: fraction('clearcoat'),
      clearcoatRoughness: fraction('clearcoatRoughness'),
      clearcoatTexture: map('clearcoatMap'),
      clearcoatRoughnessTexture: map('clearcoatRoughnessMap'),
      clearcoatNormalTexture,
      clearcoatNormalScale,
    }),
    ...(number('sheen') > 0 && {
      sheenColor: toRgb(colorOf(material, 'sheenColor', 0).map((value) => value * number('sheen'))),
      sheenRoughness: fraction('sheenRoughness', 1),
      sheenColorTexture: textures.readColors(material, 'sheenColorMap'),
      sheenRoughnessTexture: map('sheenRoughnessMap'),
    }),
    ...(number('iridescence') > 0 && {
      iridescence: fraction('iridescence'),
      iridescenceIor: within(number('iridescenceIOR', 1.3), 1, 1000),
      iridescenceThicknessMinimum: within(thinnest, 0, 1e6),
      iridescenceThickness: within(thickest, 0, 1e6),
      iridescenceTexture: map('iridescenceMap'),
      iridescenceThicknessTexture: map('iridescenceThicknessMap'),
    }),
    ...(number('anisotropy') > 0 && {
      anisotropy: fraction('anisotropy'),
      anisotropyRotation: toDegrees(number('anisotropyRotation')) % 360,
      anisotropyTexture: map('anisotropyMap'),
    }),
  };
}
