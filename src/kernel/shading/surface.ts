import { exists } from '../maths/memory';
import { least, lerp, ROUNDING, saturate } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  div,
  dot,
  largest,
  length,
  mul,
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
import { abOf, acOf, Face, Hit, isBack, normalOf, triangleOf } from '../trace/hit';
import { PLANE_ERROR } from '../trace/query';
import { directionToWorld, Instance, materialOf, normalToWorld } from '../world';
import { colorAt, emissionAt, Material, snapAlpha, Trait } from './material';
import { bumpNormal, smoothNormal } from './normal';
import { setLobes } from './reflection';
import { footprintOf, sampleTexture } from './texture';

/** What a ray found where it landed. Both normals point to the side that the ray came from. */
@unmanaged
export class Surface {
  position: Vec;
  toEye: Vec;
  flatNormal: Vec;
  normal: Vec;
  color: Vec;
  emission: Vec;
  /** The light that it scatters is split among four lobes: diffuse, gloss, mirror and glass. */
  diffuse: Vec;
  /** The gloss lobe's reflectance head-on, and at a grazing angle. */
  glossFacing: Vec;
  glossGrazing: f32;
  mirror: f32;
  glass: f32;
  /** What the reflectance of its glass is multiplied by. */
  glassSpecular: f32;
  /** The share that gloss takes from the diffuse layer under it is coatFacing + coatRise (1 − cos θ)⁵. */
  coatFacing: f32;
  coatRise: f32;
  roughness: f32;
  opacity: f32;
  /** The share of the sky's light that its occlusion map lets in. */
  openness: f32;
  /** How far from `position` a ray must start to be sure of its side. */
  clearance: f32;
  /** If it is a hit of the camera's packet, its bit in the lamps' verdicts; else 0. */
  verdictBit: i32;
  /** In `classic`: where layers keep each lamp's visibility for those behind them; else 0. */
  lampCache: usize;
  isFront: bool;
  /** Whether the ray came to it from a coincident face, one of the two being glass. */
  touchesGlass: bool;
  material: Material;
  instance: Instance;
  face: Face;
  u: f32;
  v: f32;
}

/** Where a ray that leaves on the eye's side starts. */
export function pointAbove(surface: Surface): Vec {
  return along(surface.position, surface.flatNormal, surface.clearance);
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
  const v = least(saturate(hit.v), <f32>1 - u);
  // Scaled up first, because the square of a tiny triangle's normal would underflow.
  const localNormal = scale(normalOf(hit.face), 1e10);
  const outward = normalToWorld(instance, localNormal);
  const size = length(outward);
  // Which side a ray meets can't be predicted, so `flip`, a sign bit set on the back, takes a branch's place.
  const flip = i32x4.splat(i32(isBack(hit.face)) << 31);
  const flatNormal = v128.xor(div(outward, splat(size)), flip);

  // Stopping just short keeps the point on this side of any other surface that meets this one.
  const position = along(origin, direction, hit.distance * (<f32>1 - ROUNDING * 4));
  // Only errors along the normal matter, so a small thing may stand far out on a vast floor.
  const ofMesh = (dot(absolute(localNormal), instance.magnitude) * instance.stretch) / size;
  surface.clearance = (largest(add(absolute(origin), absolute(position))) + ofMesh) * PLANE_ERROR;
  surface.position = position;
  surface.toEye = negate(direction);
  surface.flatNormal = flatNormal;
  surface.normal = instance.geometry.normals
    ? smoothNormal(instance, triangleOf(hit.face), u, v, flatNormal)
    : flatNormal;
  surface.isFront = !isBack(hit.face);
  surface.verdictBit = 0;
  surface.lampCache = 0;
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
  const geometry = instance.geometry;
  const triangle = triangleOf(surface.face);
  const material = surface.material;
  const u = surface.u;
  const v = surface.v;
  let normal = surface.normal;
  let metallic = material.metallic;
  let transmission = material.transmission;
  let specular = withW(material.specularColor, material.specular);
  let footprint = zero();
  surface.roughness = material.roughness;
  surface.openness = 1;
  if (material.hasTextures) {
    const ab = directionToWorld(instance, abOf(surface.face));
    const ac = directionToWorld(instance, acOf(surface.face));
    footprint = footprintOf(ab, ac, surface.flatNormal, surface.toEye, width);
    if (exists(material.normalTexture))
      normal = bumpNormal(material, instance, surface.face, u, v, footprint, normal, surface.isFront);
    if (exists(material.metallicRoughnessTexture)) {
      const texel = sampleTexture(material.metallicRoughnessTexture, geometry, triangle, u, v, footprint);
      surface.roughness *= yOf(texel);
      metallic *= zOf(texel);
    }
    if (exists(material.occlusionTexture)) {
      const texel = sampleTexture(material.occlusionTexture, geometry, triangle, u, v, footprint);
      surface.openness = lerp(1, xOf(texel), material.occlusionStrength);
    }
    if (exists(material.transmissionTexture)) {
      transmission *= xOf(sampleTexture(material.transmissionTexture, geometry, triangle, u, v, footprint));
    }
    if (exists(material.specularColorTexture)) {
      const texel = sampleTexture(material.specularColorTexture, geometry, triangle, u, v, footprint);
      specular = mul(specular, withW(texel, 1));
    }
    if (exists(material.specularTexture)) {
      const texel = sampleTexture(material.specularTexture, geometry, triangle, u, v, footprint);
      specular = withW(specular, wOf(specular) * wOf(texel));
    }
  }
  const color = colorAt(material, geometry, triangle, u, v, footprint);
  surface.normal = tiltToward(normal, surface.toEye);
  surface.color = withW(color, 0);
  surface.opacity = material.traits & Trait.Blended ? snapAlpha(wOf(color)) : 1;
  surface.emission = material.unlit ? surface.color : emissionAt(material, geometry, triangle, u, v, footprint);
  if (material.traits & Trait.OneSided && !surface.isFront) surface.emission = zero();
  setLobes(surface, metallic, transmission, specular);
}

/** Tilts a unit vector that points away from `side`, or barely toward it, until it clearly points toward it. */
export function tiltToward(direction: Vec, side: Vec): Vec {
  const height = dot(direction, side);
  const leastHeight: f32 = 0.002;
  return height >= leastHeight ? direction : normalize(along(direction, side, leastHeight - height));
}
