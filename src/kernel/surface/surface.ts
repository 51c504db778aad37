import { directionToWorld, Instance, normalToWorld } from '../bvh/instance';
import { exists, none } from '../maths/memory';
import { lerp, minf, ROUNDING, saturate } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  div,
  dot,
  length,
  maxComponent,
  negate,
  normalize,
  scale,
  splat,
  Vec,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';
import { abOf, acOf, Face, Hit, isBack, normalOf, PLANE_ERROR, triangleOf } from './hit';
import { colorAt, emissionAt, Material, materialOf, snapAlpha, Trait } from './material';
import { mappedNormal, smoothNormal } from './normal';
import { footprintOf, sampleTexture, Texture } from './texture';

/** What a ray found where it landed. Both normals point to the side that the ray came from. */
@unmanaged
export class Surface {
  position: Vec;
  toEye: Vec;
  geometricNormal: Vec;
  /** The shading normal. */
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

/** Fills in `surface` from a hit. `width` is the ray's width there, over which textures are averaged. */
export function readSurface(surface: Surface, hit: Hit, origin: Vec, direction: Vec, width: f32): void {
  placeSurface(surface, hit, origin, direction);
  paintSurface(surface, width);
}

/** Fills in where a surface is and which way it faces. */
export function placeSurface(surface: Surface, hit: Hit, origin: Vec, direction: Vec): void {
  const instance = hit.instance;
  // A hit may lie just outside its triangle, which was widened.
  const u = saturate(hit.u);
  const v = minf(saturate(hit.v), <f32>1 - u);
  // Scaled up first, because the square of a tiny triangle's normal would underflow.
  const localNormal = scale(normalOf(hit.face), 1e10);
  const outward = normalToWorld(instance, localNormal);
  const size = length(outward);
  // Which side a ray meets can't be predicted, so `flip`, a sign bit set on the back, takes a branch's place.
  const flip = i32x4.splat(i32(isBack(hit.face)) << 31);
  const geometricNormal = v128.xor(div(outward, splat(size)), flip);

  // Stopping just short keeps the point on this side of any other surface that meets this one.
  const position = along(origin, direction, hit.distance * (<f32>1 - ROUNDING * 4));
  // Only errors along the normal matter, so a small thing may stand far out on a vast floor.
  const ofMesh = (dot(absolute(localNormal), instance.magnitude) * instance.stretch) / size;
  surface.rayOffset = (maxComponent(add(absolute(origin), absolute(position))) + ofMesh) * PLANE_ERROR;
  surface.position = position;
  surface.toEye = negate(direction);
  surface.geometricNormal = geometricNormal;
  surface.normal = instance.geometry.normals
    ? smoothNormal(instance, triangleOf(hit.face), u, v, geometricNormal)
    : geometricNormal;
  surface.isFront = !isBack(hit.face);
  surface.touchesGlass = false;
  surface.material = materialOf(instance, triangleOf(hit.face));
  surface.instance = instance;
  surface.face = hit.face;
  surface.u = u;
  surface.v = v;
}

/** Fills in the rest, from its material. */
function paintSurface(surface: Surface, width: f32): void {
  const instance = surface.instance;
  const material = surface.material;
  let normal = surface.normal;
  let footprint = zero();
  surface.metallic = material.metallic;
  surface.roughness = material.roughness;
  surface.ao = 1;
  if (material.hasTextures) {
    const ab = directionToWorld(instance, abOf(surface.face));
    const ac = directionToWorld(instance, acOf(surface.face));
    footprint = surface.footprint = footprintOf(ab, ac, surface.geometricNormal, surface.toEye, width);
    if (exists(material.normalTexture))
      normal = mappedNormal(material, instance, surface.face, surface.u, surface.v, footprint, normal, surface.isFront);
    const finish = texelOf(surface, material.metallicRoughnessTexture);
    surface.roughness *= yOf(finish);
    surface.metallic *= zOf(finish);
    surface.ao = lerp(1, xOf(texelOf(surface, material.occlusionTexture)), material.occlusionStrength);
  }
  const triangle = triangleOf(surface.face);
  const color = colorAt(material, instance.geometry, triangle, surface.u, surface.v, footprint);
  surface.normal = clampToward(normal, surface.toEye);
  surface.color = withW(color, 0);
  surface.opacity = material.traits & Trait.Blended ? snapAlpha(wOf(color)) : 1;
  if (material.traits & Trait.OneSided && !surface.isFront) surface.emission = zero();
  else if (material.unlit) surface.emission = surface.color;
  else surface.emission = emissionAt(material, instance.geometry, triangle, surface.u, surface.v, footprint);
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
  const height = dot(direction, side);
  const minHeight: f32 = 0.002;
  return height >= minHeight ? direction : normalize(along(direction, side, minHeight - height));
}
