import { exists, read } from '../maths/memory';
import { interpolate, mul, Vec, wOf, zero } from '../maths/vector';
import { cornerIndex, Geometry, Instance, materialOf } from '../world';
import { sampleTexture, Texture } from './texture';

export enum AlphaMode {
  Opaque,
  Mask,
  Blend,
}

/** glTF's metallic-roughness material, with a share of perfect mirror. */
@unmanaged
export class Material {
  /** With opacity in the fourth lane. */
  color: Vec;
  emission: Vec;
  alphaMode: AlphaMode;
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

/** The alpha test: whether a masked material has a hole at this point. */
export function isCutAway(instance: Instance, triangle: i32, u: f32, v: f32): bool {
  const material = materialOf(instance, triangle);
  if (material.alphaMode !== AlphaMode.Mask) return false;
  return wOf(colorAt(material, instance.geometry, triangle, u, v, zero())) < material.alphaCutoff;
}
