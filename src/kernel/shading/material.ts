import { exists, read } from '../maths/memory';
import { interpolate, mul, Vec, wOf } from '../maths/vector';
import { cornerIndex, Geometry } from '../world';
import { sampleTexture, Texture } from './texture';

/** What a ray may need to know of a material before it is shaded. Each is a bit. */
export enum Trait {
  OneSided = 1,
  /** It has holes where alpha is under the cutoff. */
  Masked = 2,
  Blended = 4,
  /** It is blended, and may be quite clear in places. */
  Gaps = 8,
  /** It is blended, and at most half opaque. Veils don't light or shade one another: each would need rays through all. */
  Veil = 16,
  Glass = 32,
  /** Glass that bends nothing. */
  Pane = 64,
  /** Glass that has an inside. */
  Volume = 128,
}

/** glTF's metallic-roughness material, with a share of perfect mirror. */
@unmanaged
export class Material {
  /** With opacity in the fourth lane. */
  color: Vec;
  emission: Vec;
  specularColor: Vec;
  /** log2 of the share of light that is left after a unit of distance inside it. */
  attenuation: Vec;
  traits: i32;
  alphaCutoff: f32;
  metallic: f32;
  roughness: f32;
  specular: f32;
  transmission: f32;
  ior: f32;
  reflectivity: f32;
  normalScale: f32;
  occlusionStrength: f32;
  thin: bool;
  unlit: bool;
  vertexColors: bool;
  hasTextures: bool;
  colorTexture: Texture;
  metallicRoughnessTexture: Texture;
  normalTexture: Texture;
  occlusionTexture: Texture;
  emissionTexture: Texture;
  transmissionTexture: Texture;
  specularTexture: Texture;
  specularColorTexture: Texture;
}

/** Colour and opacity at a point of a triangle. */
export function colorAt(material: Material, geometry: Geometry, triangle: i32, u: f32, v: f32, footprint: Vec): Vec {
  let color = material.color;
  if (exists(material.colorTexture))
    color = mul(color, sampleTexture(material.colorTexture, geometry, triangle, u, v, footprint));
  if (geometry.colors && material.vertexColors) {
    const a = read<Vec>(geometry.colors, cornerIndex(geometry.triangles, triangle, 0));
    const b = read<Vec>(geometry.colors, cornerIndex(geometry.triangles, triangle, 1));
    const c = read<Vec>(geometry.colors, cornerIndex(geometry.triangles, triangle, 2));
    color = mul(color, interpolate(a, b, c, u, v));
  }
  return color;
}

export function emissionAt(material: Material, geometry: Geometry, triangle: i32, u: f32, v: f32, footprint: Vec): Vec {
  if (!exists(material.emissionTexture)) return material.emission;
  return mul(material.emission, sampleTexture(material.emissionTexture, geometry, triangle, u, v, footprint));
}

/** Less alpha than one step of a texture's is rounding. */
const LEAST_ALPHA: f32 = 0.001;

/** For a masked or blended material: 0 in a hole, and 1 where it hides all that is behind it. */
export function opacityAt(material: Material, geometry: Geometry, triangle: i32, u: f32, v: f32, footprint: Vec): f32 {
  const alpha = wOf(colorAt(material, geometry, triangle, u, v, footprint));
  return material.traits & Trait.Masked ? f32(alpha >= material.alphaCutoff) : snapAlpha(alpha);
}

export function snapAlpha(alpha: f32): f32 {
  return alpha < LEAST_ALPHA ? 0 : alpha > <f32>1 - LEAST_ALPHA ? 1 : alpha;
}
