import { cornerIndex, Geometry, Instance, partOf } from '../bvh/instance';
import { exists, read } from '../maths/memory';
import { interpolate, mul, Vec, wOf } from '../maths/vector';
import { MaterialParameters } from './generated/material-parameters';
import { Face, triangleOf } from './hit';
import { sampleTexture } from './texture';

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
  /** It has an inside, which light passes through. */
  Volume = 128,
  /** It has diffuse transmission. */
  Translucent = 256,
  Shadowless = 512,
  /** In places it may be glossy enough that `classic` traces a blurred image. */
  Glossy = 1024,
  /** In `path`, it gathers the light of punctual lights into caustics. */
  Caustic = 2048,
}

/** glTF's metallic-roughness material. `color` has the opacity in its fourth lane, and `emission` its intensity. */
@unmanaged
export class Material extends MaterialParameters {
  /** log2 of the share of light that is left after a unit of distance inside it. */
  attenuation: Vec;
  traits: i32;
  /** Tables for `lookUpAlbedo`. The sheen's is 0 if it has none. */
  specularAlbedos: usize;
  sheenAlbedos: usize;
  hasTextures: bool;
  /** Whether it has a coat, a sheen, a film, anisotropy or diffuse transmission. */
  hasFinishes: bool;
}

export function materialOf(instance: Instance, triangle: i32): Material {
  return read<Material>(instance.materials, partOf(instance.geometry, triangle));
}

export function traitsOf(instance: Instance, face: Face): i32 {
  return materialOf(instance, triangleOf(face)).traits;
}

/** Colour and opacity at a point of a triangle. */
export function colorAt(material: Material, geometry: Geometry, triangle: i32, u: f32, v: f32, footprint: Vec): Vec {
  let color = material.color;
  if (exists(material.texture))
    color = mul(color, sampleTexture(material.texture, geometry, triangle, u, v, footprint));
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
const MIN_ALPHA: f32 = 0.001;

/** For a masked or blended material: 0 in a hole, and 1 where it hides all that is behind it. */
export function opacityAt(material: Material, geometry: Geometry, triangle: i32, u: f32, v: f32, footprint: Vec): f32 {
  const alpha = wOf(colorAt(material, geometry, triangle, u, v, footprint));
  return material.traits & Trait.Masked ? f32(alpha >= material.alphaCutoff) : snapAlpha(alpha);
}

export function snapAlpha(alpha: f32): f32 {
  return alpha < MIN_ALPHA ? 0 : alpha > <f32>1 - MIN_ALPHA ? 1 : alpha;
}
