import { type Path, SceneError } from '../check/check.js';
import { checkLimit } from '../limits.js';
import { times, toRadians } from '../maths/vector.js';
import { patternColors } from './built-in-materials.js';
import type { CheckedMaterial, CheckedTexture } from './schema/material.js';
import type { ImageTexture, PatternTexture, ResolvedMaterial } from './snapshot.js';

/** Fills in a material's defaults. `vertexColors` is the default for that key. */
export function resolveMaterial(material: CheckedMaterial, vertexColors: boolean, path: Path): ResolvedMaterial {
  const { opacity = 1, texture } = material;
  const map = (key: keyof CheckedMaterial & `${string}Texture`) =>
    material[key] && resolveImageTexture(material[key], [...path, key]);
  return {
    color: material.color ?? [1, 1, 1],
    opacity,
    alphaMode: material.alphaMode ?? (opacity < 1 ? 'blend' : 'opaque'),
    alphaCutoff: material.alphaCutoff ?? 0.5,
    metallic: material.metallic ?? 0,
    roughness: material.roughness ?? 0.5,
    specular: material.specular ?? 1,
    specularColor: material.specularColor ?? [1, 1, 1],
    attenuationColor: material.attenuationColor ?? [1, 1, 1],
    attenuationDistance: material.attenuationDistance ?? 1,
    doubleSided: material.doubleSided ?? true,
    transmission: material.transmission ?? 0,
    ior: material.ior ?? 1.5,
    thin: material.thin ?? false,
    reflectivity: material.reflectivity ?? 0,
    emission: times(
      material.emission ?? (material.emissionTexture ? [1, 1, 1] : [0, 0, 0]),
      material.emissionIntensity ?? 1,
    ),
    unlit: material.unlit ?? false,
    vertexColors: material.vertexColors ?? vertexColors,
    texture: texture && resolveTexture(typeof texture === 'string' ? { pattern: texture } : texture, path),
    metallicRoughnessTexture: map('metallicRoughnessTexture'),
    normalTexture: map('normalTexture'),
    normalScale: material.normalScale ?? 1,
    occlusionTexture: map('occlusionTexture'),
    occlusionStrength: material.occlusionStrength ?? 1,
    emissionTexture: map('emissionTexture'),
    transmissionTexture: map('transmissionTexture'),
    specularTexture: map('specularTexture'),
    specularColorTexture: map('specularColorTexture'),
  };
}

function resolveTexture(texture: CheckedTexture, path: Path): ImageTexture | PatternTexture {
  const { pattern } = texture;
  if (!pattern) return resolveImageTexture(texture, [...path, 'texture']);
  return { pattern, colors: texture.colors ?? patternColors[pattern], transform: textureTransform(texture) };
}

function resolveImageTexture(texture: CheckedTexture, path: Path): ImageTexture {
  const { wrap = 'repeat', nearest = false, coords = 0 } = texture;
  return {
    image: decoded(texture.image, path),
    wrap: typeof wrap === 'string' ? [wrap, wrap] : wrap,
    nearest,
    coords,
    transform: textureTransform(texture),
  };
}

/** Scale, then rotation, then offset, as in glTF's KHR_texture_transform. */
function textureTransform({ scale = 1, rotate = 0, offset = [0, 0] }: CheckedTexture): ImageTexture['transform'] {
  const [u, v] = typeof scale === 'number' ? [scale, scale] : scale;
  const [cos, sin] = [Math.cos(toRadians(rotate)), Math.sin(toRadians(rotate))];
  return [cos * u, 0 - sin * u, sin * v, cos * v, offset[0], offset[1]];
}

/** The schema lets a path stand for an image, but only a scene file's reader can open one. */
export function decoded<Pixels extends { width: number; height: number }>(
  image: Pixels | undefined,
  path: Path,
): Pixels {
  if (typeof image !== 'object') {
    throw new SceneError(
      [...path, 'image'],
      'a path works only in a scene file. Pass what decodeImage or decodeHdr gives.',
    );
  }
  checkLimit('textureSide', Math.max(image.width, image.height), 'pixels along one side of an image');
  checkLimit('texturePixels', image.width * image.height, 'pixels in an image');
  return image;
}
