import { cornerIndex, directionToWorld, Geometry, Instance, normalToWorld } from '../bvh/instance';
import { readTriple } from '../maths/memory';
import { minf } from '../maths/scalar';
import {
  add,
  along,
  cross,
  dot,
  interpolate,
  length,
  negate,
  normalize,
  scale,
  splat,
  sub,
  Vec,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';
import { abOf, acOf, Face, triangleOf } from './hit';
import { Material } from './material';
import { coordsAt, sampleTexture } from './texture';

function cornerNormal(geometry: Geometry, triangle: i32, corner: i32): Vec {
  return readTriple(geometry.normals, cornerIndex(geometry.normalIndices, triangle, corner));
}

/** The vertex normals blended across a triangle, on the side that `flat` is on. Zero normals give `flat`. */
export function smoothNormal(instance: Instance, triangle: i32, u: f32, v: f32, flat: Vec): Vec {
  const geometry = instance.geometry;
  const local = interpolate(
    cornerNormal(geometry, triangle, 0),
    cornerNormal(geometry, triangle, 1),
    cornerNormal(geometry, triangle, 2),
    u,
    v,
  );
  const normal = normalToWorld(instance, local);
  const size = length(normal);
  return size > 1e-12 ? scale(normal, copysign<f32>(1, dot(normal, flat)) / size) : flat;
}

/** Tilts a normal by the material's normal map, whose x runs along u and whose y runs up the image. */
export function mappedNormal(
  material: Material,
  instance: Instance,
  face: Face,
  u: f32,
  v: f32,
  footprint: Vec,
  normal: Vec,
  isFront: bool,
): Vec {
  const texture = material.normalTexture;
  const triangle = triangleOf(face);
  const a = coordsAt(texture, instance.geometry, triangle, 0);
  const toB = sub(coordsAt(texture, instance.geometry, triangle, 1), a);
  const toC = sub(coordsAt(texture, instance.geometry, triangle, 2), a);
  const handedness = copysign<f32>(1, xOf(toB) * yOf(toC) - yOf(toB) * xOf(toC));
  const ab = scale(directionToWorld(instance, abOf(face)), handedness);
  const ac = scale(directionToWorld(instance, acOf(face)), handedness);
  const alongU = sub(scale(ab, yOf(toC)), scale(ac, yOf(toB)));
  const alongV = sub(scale(ac, xOf(toB)), scale(ab, xOf(toC)));
  const tangent = normalize(along(alongU, normal, -dot(alongU, normal)));
  const side = cross(normal, tangent);
  const bitangent = dot(side, alongV) > 0 ? negate(side) : side;

  const tilt = sub(scale(sampleTexture(texture, instance.geometry, triangle, u, v, footprint), 2), splat(1));
  const sideways = add(scale(tangent, xOf(tilt)), scale(bitangent, yOf(tilt)));
  const bumped = normalize(
    along(scale(normal, zOf(tilt)), sideways, isFront ? material.normalScale : -material.normalScale),
  );
  // Coordinates with no area have no tangent, and give NaN.
  return dot(bumped, normal) > 0 ? bumped : normal;
}

/** How far a point lies under the tangent plane at a corner, on the side that `facing` is on. */
function riseToTangentPlane(fromCorner: Vec, normal: Vec, facing: Vec): Vec {
  const outward = dot(normal, facing) < 0 ? negate(normal) : normal;
  return scale(outward, -minf(0, dot(fromCorner, outward)));
}

/**
 * The step from a point on a flat triangle up to the curved surface that its normals suggest. Shadow rays that start
 * there leave no saw teeth along a coarse mesh's terminator (Hanika, "Hacking the Shadow Terminator", 2021).
 */
export function terminatorOffset(instance: Instance, face: Face, u: f32, v: f32, localFacing: Vec): Vec {
  const geometry = instance.geometry;
  if (!geometry.normals) return zero();
  const triangle = triangleOf(face);
  const ab = abOf(face);
  const ac = acOf(face);
  const point = along(scale(ab, u), ac, v);
  const atA = riseToTangentPlane(point, cornerNormal(geometry, triangle, 0), localFacing);
  const atB = riseToTangentPlane(sub(point, ab), cornerNormal(geometry, triangle, 1), localFacing);
  const atC = riseToTangentPlane(sub(point, ac), cornerNormal(geometry, triangle, 2), localFacing);
  return directionToWorld(instance, interpolate(atA, atB, atC, u, v));
}
