import { exists } from '../maths/memory';
import { least, lerp, most, ROUNDING, saturate, tangentOf } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  cross,
  dot,
  largest,
  negate,
  normalize,
  scale,
  signBits,
  splat,
  Vec,
  vec4,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';
import { abOf, acOf, Face, Hit, normalOf, spanOf, triangleOf } from '../trace/hit';
import { directionToWorld, Instance, materialOf, normalToWorld } from '../world';
import { AlphaMode, colorAt, emissionAt, Material } from './material';
import { bumpNormal, smoothNormal } from './normal';
import { setLobes } from './reflection';
import { sampleTexture } from './texture';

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
  isFront: bool;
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

/** Where a ray that passes through starts. */
export function pointBelow(surface: Surface): Vec {
  return along(surface.position, surface.flatNormal, surface.clearance * -2);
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
  const outward = normalToWorld(instance, scale(normalOf(hit.face), 1e10));
  // Which side a ray meets can't be predicted, so `flip`, a sign bit set on the back, takes a branch's place.
  const flip = signBits(splat(-dot(outward, direction)));
  const flatNormal = v128.xor(normalize(outward), flip);

  // Stopping just short keeps the point on this side of any other surface that meets this one.
  const position = along(origin, direction, hit.distance * (<f32>1 - ROUNDING * 4));
  const magnitude = largest(add(add(absolute(origin), absolute(position)), absolute(instance.position)));
  const size = least(spanOf(hit.face) * instance.stretch, dot(absolute(flatNormal), instance.reach));
  surface.clearance = (magnitude + size) * (ROUNDING * 16);
  surface.position = position;
  surface.toEye = negate(direction);
  surface.flatNormal = flatNormal;
  surface.normal = instance.geometry.normals
    ? smoothNormal(instance, triangleOf(hit.face), u, v, flatNormal)
    : flatNormal;
  surface.isFront = !v128.any_true(flip);
  surface.verdictBit = 0;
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
  const material = materialOf(instance, triangle);
  const u = surface.u;
  const v = surface.v;
  surface.material = material;
  let normal = surface.normal;
  let metallic = material.metallic;
  let transmission = material.transmission;
  let footprint = zero();
  surface.roughness = material.roughness;
  surface.openness = 1;
  if (material.hasTextures) {
    footprint = footprintOf(surface, width);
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
  }
  const color = colorAt(material, geometry, triangle, u, v, footprint);
  surface.normal = tiltToward(normal, surface.toEye);
  surface.color = withW(color, 0);
  surface.opacity = material.alphaMode === AlphaMode.Blend ? saturate(wOf(color)) : 1;
  surface.emission = material.unlit ? surface.color : emissionAt(material, geometry, triangle, u, v, footprint);
  setLobes(surface, metallic, transmission);
}

/** Tilts a unit vector that points away from `side`, or barely toward it, until it clearly points toward it. */
export function tiltToward(direction: Vec, side: Vec): Vec {
  const height = dot(direction, side);
  const leastHeight: f32 = 0.002;
  return height >= leastHeight ? direction : normalize(along(direction, side, leastHeight - height));
}

/** The ellipse that a ray covers on the surface: its two axes, each as a change in (u, v). */
function footprintOf(surface: Surface, width: f32): Vec {
  const normal = surface.flatNormal;
  const cosine = dot(normal, surface.toEye);
  const across = cosine < 0.999 ? normalize(cross(normal, surface.toEye)) : tangentOf(normal);
  const lengthwise = scale(cross(normal, across), <f32>1 / most(cosine, 0.01));
  const ab = directionToWorld(surface.instance, abOf(surface.face));
  const ac = directionToWorld(surface.instance, acOf(surface.face));
  const uGradient = cross(ac, normal);
  const vGradient = cross(normal, ab);
  const axes = vec4(
    dot(across, uGradient),
    dot(across, vGradient),
    dot(lengthwise, uGradient),
    dot(lengthwise, vGradient),
  );
  return scale(axes, width / most(abs<f32>(dot(ab, uGradient)), 1e-30));
}
