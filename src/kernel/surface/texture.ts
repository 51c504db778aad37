import { cornerIndex, Geometry } from '../bvh/instance';
import { readPair } from '../maths/memory';
import { maxf, tangentOf } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  cross,
  dot,
  highHalf,
  max4,
  mul,
  normalize,
  scale,
  sub,
  Vec,
  vec4,
  withW,
  xOf,
  yOf,
  zero,
} from '../maths/vector';
import { Sampler, sampleImage } from './mipmap';
import { brick, checker, wood } from './pattern';

export enum TextureKind {
  Image,
  Checker,
  Brick,
  Wood,
}

@unmanaged
export class Texture {
  /** Coordinates become uAxis u + vAxis v + offset. Each holds its two numbers twice over. */
  uAxis: Vec;
  vAxis: Vec;
  offset: Vec;
  firstColor: Vec;
  secondColor: Vec;
  kind: TextureKind;
  sampler: Sampler;
  usesSecondCoords: bool;
}

export function coordsFor(geometry: Geometry, wantsSecond: bool): usize {
  return wantsSecond && geometry.secondTextureCoords ? geometry.secondTextureCoords : geometry.textureCoords;
}

/** A corner's texture coordinates. A mesh that has none reads the texture's corner everywhere. */
export function coordsAt(coords: usize, geometry: Geometry, triangle: i32, corner: i32): Vec {
  return coords ? readPair(coords, cornerIndex(geometry.textureIndices, triangle, corner)) : zero();
}

/** Applies a 2×2 matrix, whose columns hold their numbers twice over, to the pairs (x, y) and (z, w). */
function mapPairs(first: Vec, second: Vec, pairs: Vec): Vec {
  return add(
    mul(first, v128.shuffle<f32>(pairs, pairs, 0, 0, 2, 2)),
    mul(second, v128.shuffle<f32>(pairs, pairs, 1, 1, 3, 3)),
  );
}

function twice(pair: Vec): Vec {
  return v128.shuffle<f64>(pair, pair, 0, 0);
}

/** A texture's linear RGBA at a point of a triangle. `footprint` is the ray's width there: two barycentric axes. */
export function sampleTexture(
  texture: Texture,
  geometry: Geometry,
  triangle: i32,
  u: f32,
  v: f32,
  footprint: Vec,
): Vec {
  const coords = coordsFor(geometry, texture.usesSecondCoords);
  const a = coordsAt(coords, geometry, triangle, 0);
  const ab = sub(coordsAt(coords, geometry, triangle, 1), a);
  const ac = sub(coordsAt(coords, geometry, triangle, 2), a);
  const uv = add(mapPairs(texture.uAxis, texture.vAxis, along(along(a, ab, u), ac, v)), texture.offset);
  const axes = mapPairs(texture.uAxis, texture.vAxis, mapPairs(twice(ab), twice(ac), footprint));
  if (texture.kind === TextureKind.Image) return sampleImage(texture.sampler, uv, axes);
  const box = max4(absolute(axes), absolute(highHalf(axes)));
  return withW(samplePattern(texture, xOf(uv), yOf(uv), xOf(box), yOf(box)), 1);
}

function samplePattern(texture: Texture, u: f32, v: f32, width: f32, height: f32): Vec {
  if (texture.kind === TextureKind.Checker)
    return checker(texture.firstColor, texture.secondColor, u, v, width, height);
  if (texture.kind === TextureKind.Brick) return brick(texture.firstColor, texture.secondColor, u, v, width, height);
  return wood(texture.firstColor, texture.secondColor, u, v, width, height);
}

/** The ellipse that a ray this wide covers on a triangle: its two axes, each as a change in barycentric (u, v). */
export function footprintOf(ab: Vec, ac: Vec, normal: Vec, toEye: Vec, width: f32): Vec {
  const cosine = dot(normal, toEye);
  const across = cosine < 0.999 ? normalize(cross(normal, toEye)) : tangentOf(normal);
  const lengthwise = scale(cross(normal, across), <f32>1 / maxf(cosine, 0.01));
  const uGradient = cross(ac, normal);
  const vGradient = cross(normal, ab);
  const axes = vec4(
    dot(across, uGradient),
    dot(across, vGradient),
    dot(lengthwise, uGradient),
    dot(lengthwise, vGradient),
  );
  return scale(axes, width / maxf(abs<f32>(dot(ab, uGradient)), 1e-30));
}
