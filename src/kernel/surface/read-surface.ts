import { directionToWorld, normalToWorld } from '../bvh/instance';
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
import { abOf, acOf, Hit, isBack, normalOf, PLANE_ERROR, triangleOf } from './hit';
import { colorAt, emissionAt, materialOf, snapAlpha, Trait } from './material';
import { smoothNormal } from './normal';
import { Surface, texelOf, visibleNormal } from './surface';
import { mappedNormal } from './tangent';
import { footprintOf } from './texture';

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
  surface.normal = surface.vertexNormal = instance.geometry.normals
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
    normal = mappedNormal(surface, material.normalTexture, material.normalScale);
    const finish = texelOf(surface, material.metallicRoughnessTexture);
    surface.roughness *= yOf(finish);
    surface.metallic *= zOf(finish);
    // glTF's usual layout has all three in one image.
    const isPacked = material.occlusionTexture === material.metallicRoughnessTexture;
    surface.ao = lerp(
      1,
      xOf(isPacked ? finish : texelOf(surface, material.occlusionTexture)),
      material.occlusionStrength,
    );
  }
  const triangle = triangleOf(surface.face);
  const color = colorAt(material, instance.geometry, triangle, surface.u, surface.v, footprint);
  surface.normal = visibleNormal(surface, normal);
  surface.color = withW(color, 0);
  surface.opacity = material.traits & Trait.Blended ? snapAlpha(wOf(color)) : 1;
  if (material.traits & Trait.OneSided && !surface.isFront) surface.emission = zero();
  else if (material.unlit) surface.emission = surface.color;
  else surface.emission = emissionAt(material, instance.geometry, triangle, surface.u, surface.v, footprint);
}
