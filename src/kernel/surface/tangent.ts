import { cornerIndex, directionToWorld } from '../bvh/instance';
import { exists, read } from '../maths/memory';
import {
  along,
  cross,
  dot,
  interpolate,
  normalize,
  scale,
  splat,
  sub,
  Vec,
  withW,
  wOf,
  xOf,
  yOf,
  zOf,
} from '../maths/vector';
import { abOf, acOf, normalOf, triangleOf } from './hit';
import { localNormalAt } from './normal';
import { Surface, texelOf } from './surface';
import { coordsAt, coordsFor, Texture } from './texture';

// Tangent space, as glTF has it: x runs along the texture's u, y up the image, and z along the vertex normal.

/** A unit tangent. The fourth lane is the sign that makes normal × tangent the bitangent. `texture` may be 0. */
export function tangentAt(surface: Surface, texture: Texture): Vec {
  const geometry = surface.instance.geometry;
  const triangle = triangleOf(surface.face);
  if (geometry.tangents) {
    const tangent = interpolate(
      read<Vec>(geometry.tangents, cornerIndex(geometry.tangentIndices, triangle, 0)),
      read<Vec>(geometry.tangents, cornerIndex(geometry.tangentIndices, triangle, 1)),
      read<Vec>(geometry.tangents, cornerIndex(geometry.tangentIndices, triangle, 2)),
      surface.u,
      surface.v,
    );
    const normal = geometry.normals ? localNormalAt(geometry, triangle, surface.u, surface.v) : normalOf(surface.face);
    return toWorldTangent(surface, tangent, scale(cross(normal, tangent), wOf(tangent)));
  }
  const coords = coordsFor(geometry, exists(texture) && texture.usesSecondCoords);
  const a = coordsAt(coords, geometry, triangle, 0);
  const toB = sub(coordsAt(coords, geometry, triangle, 1), a);
  const toC = sub(coordsAt(coords, geometry, triangle, 2), a);
  const handedness = copysign<f32>(1, xOf(toB) * yOf(toC) - yOf(toB) * xOf(toC));
  const ab = scale(abOf(surface.face), handedness);
  const ac = scale(acOf(surface.face), handedness);
  const alongU = sub(scale(ab, yOf(toC)), scale(ac, yOf(toB)));
  return toWorldTangent(surface, alongU, sub(scale(ab, xOf(toC)), scale(ac, xOf(toB))));
}

function toWorldTangent(surface: Surface, tangent: Vec, bitangent: Vec): Vec {
  const normal = surface.vertexNormal;
  const turned = directionToWorld(surface.instance, tangent);
  const level = normalize(along(turned, normal, -dot(turned, normal)));
  return withW(level, copysign<f32>(1, dot(cross(normal, level), directionToWorld(surface.instance, bitangent))));
}

/** The direction along the surface that has these x and y. */
export function fromTangentSpace(tangent: Vec, normal: Vec, direction: Vec): Vec {
  return withW(along(scale(tangent, xOf(direction)), cross(normal, tangent), yOf(direction) * wOf(tangent)), 0);
}

/** The vertex normal, tilted by a normal map if there is one. */
export function mappedNormal(surface: Surface, texture: Texture, strength: f32): Vec {
  const normal = surface.vertexNormal;
  if (!exists(texture)) return normal;
  const tilt = sub(scale(texelOf(surface, texture), 2), splat(1));
  const sideways = fromTangentSpace(tangentAt(surface, texture), normal, tilt);
  const bumped = normalize(along(scale(normal, zOf(tilt)), sideways, surface.isFront ? strength : -strength));
  // Coordinates with no area have no tangent, and give NaN.
  return dot(bumped, normal) > 0 ? bumped : normal;
}
