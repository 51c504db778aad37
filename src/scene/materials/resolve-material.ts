import { type Path, SceneError } from '../../check/check.js';
import { checkLimit } from '../../limits.js';
import { toRadians } from '../../maths/vector.js';
import type { Instant } from '../animation/instant.js';
import { isTrack, numberAt, vectorAt } from '../animation/tracks.js';
import type { Animated } from '../schema/animated.js';
import type { CheckedMaterial } from '../schema/material.js';
import { materialParameters } from '../schema/material-parameters.js';
import type { CheckedTexture } from '../schema/texture.js';
import type { ImageTexture, PatternTexture, ResolvedMaterial, Rgb } from '../snapshot.js';
import { patternColors } from './built-in-materials.js';

const defaults = Object.fromEntries(
  Object.entries(materialParameters).flatMap(([name, row]) => ('fallback' in row ? [[name, row.fallback]] : [])),
);

/** A material at an instant, with its defaults filled in. `vertexColors` is the default for that key. */
export function resolveMaterial(
  material: CheckedMaterial,
  instant: Instant,
  vertexColors: boolean,
  path: Path,
): ResolvedMaterial {
  const resolved: Record<string, unknown> = { ...defaults, vertexColors };
  if (material.emissionTexture) resolved.emission = [1, 1, 1];
  if (numberAt(material.opacity ?? 1, instant) < 1) resolved.alphaMode = 'blend';
  if (isTrack(material.opacity) || isTrack(material.alphaCutoff)) resolved.isFading = true;
  for (const name of Object.keys(material) as (keyof CheckedMaterial)[]) {
    const given = material[name];
    if (name === 'base' || given === undefined) continue;
    if (!(name in defaults)) resolved[name] = resolveTexture(given as CheckedTexture, [...path, name]);
    else if (typeof defaults[name] === 'number') resolved[name] = numberAt(given as Animated<number>, instant);
    else resolved[name] = Array.isArray(defaults[name]) ? vectorAt(given as Animated<Rgb>, instant) : given;
  }
  return resolved as ResolvedMaterial;
}

function resolveTexture(given: CheckedTexture | PatternTexture['pattern'], path: Path): ImageTexture | PatternTexture {
  const texture = typeof given === 'string' ? { pattern: given } : given;
  const { pattern } = texture;
  if (!pattern) return resolveImageTexture(texture, path);
  return { pattern, colors: texture.colors ?? patternColors[pattern], transform: textureTransform(texture) };
}

function resolveImageTexture(texture: CheckedTexture, path: Path): ImageTexture {
  const { wrap = 'repeat', nearest = false, minFilter = 'linearMipmapLinear', coords = 0 } = texture;
  return {
    image: decoded(texture.image, path),
    wrap: typeof wrap === 'string' ? [wrap, wrap] : wrap,
    nearest,
    minFilter,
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
