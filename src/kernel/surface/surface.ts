import { Instance } from '../bvh/instance';
import { exists, none } from '../maths/memory';
import { maxf, minf } from '../maths/scalar';
import { along, dot, normalize, splat, Vec } from '../maths/vector';
import { Face, triangleOf } from './hit';
import { Material } from './material';
import { sampleTexture, Texture } from './texture';

/** What a ray found where it landed. Its normals point to the side that the ray came from. */
@unmanaged
export class Surface {
  position: Vec;
  toEye: Vec;
  geometricNormal: Vec;
  /** The blend of the vertex normals, and the shading normal: the same after any normal map. */
  vertexNormal: Vec;
  normal: Vec;
  color: Vec;
  emission: Vec;
  /** The ray's width there, as `sampleTexture` takes it. */
  footprint: Vec;
  metallic: f32;
  roughness: f32;
  opacity: f32;
  /** The share of ambient light that its occlusion map lets in. */
  ao: f32;
  /** How far from `position` a ray must start to be sure of its side. */
  rayOffset: f32;
  isFront: bool;
  /** Whether the ray came to it from a coincident face, one of the two being glass. */
  touchesGlass: bool;
  material: Material = none<Material>();
  instance: Instance = none<Instance>();
  face: Face;
  u: f32;
  v: f32;
}

/** Where a ray that leaves on the eye's side starts. */
export function offsetOrigin(surface: Surface): Vec {
  return along(surface.position, surface.geometricNormal, surface.rayOffset);
}

/** What one of its material's textures multiplies by at a surface: 1 if there is no such texture. */
export function texelOf(surface: Surface, texture: Texture): Vec {
  if (!exists(texture)) return splat(1);
  return sampleTexture(
    texture,
    surface.instance.geometry,
    triangleOf(surface.face),
    surface.u,
    surface.v,
    surface.footprint,
  );
}

/** Tilts a unit vector that points away from `side`, or barely toward it, until it clearly points toward it. */
export function clampToward(direction: Vec, side: Vec): Vec {
  return raiseTo(direction, side, MIN_HEIGHT);
}

const MIN_HEIGHT: f32 = 0.002;

function raiseTo(direction: Vec, side: Vec, minHeight: f32): Vec {
  const height = dot(direction, side);
  return height >= minHeight ? direction : normalize(along(direction, side, minHeight - height));
}

/**
 * Turns a shading normal toward the eye if a map or a coarse mesh has turned it further away than the surface is. Left
 * edge-on, it would be all Fresnel reflection, in a dark band round the outline.
 */
export function visibleNormal(surface: Surface, normal: Vec): Vec {
  const toEye = surface.toEye;
  if (dot(normal, toEye) >= MIN_MAPPED_COSINE) return normal;
  const facing = maxf(dot(surface.vertexNormal, toEye), dot(surface.geometricNormal, toEye) * 0.5);
  return raiseTo(normal, toEye, maxf(MIN_HEIGHT, minf(MIN_MAPPED_COSINE, facing)));
}

const MIN_MAPPED_COSINE: f32 = 0.35;
