import { cornerIndex, directionToWorld, Geometry, Instance, normalToWorld } from '../bvh/instance';
import { readTriple } from '../maths/memory';
import { maxf, minf } from '../maths/scalar';
import { along, dot, interpolate, length, negate, scale, sub, Vec, zero } from '../maths/vector';
import { abOf, acOf, Face, triangleOf } from './hit';

function cornerNormal(geometry: Geometry, triangle: i32, corner: i32): Vec {
  return readTriple(geometry.normals, cornerIndex(geometry.normalIndices, triangle, corner));
}

export function localNormalAt(geometry: Geometry, triangle: i32, u: f32, v: f32): Vec {
  return interpolate(
    cornerNormal(geometry, triangle, 0),
    cornerNormal(geometry, triangle, 1),
    cornerNormal(geometry, triangle, 2),
    u,
    v,
  );
}

/** The vertex normals blended across a triangle, on the side that `flat` is on. Zero normals give `flat`. */
export function smoothNormal(instance: Instance, triangle: i32, u: f32, v: f32, flat: Vec): Vec {
  const normal = normalToWorld(instance, localNormalAt(instance.geometry, triangle, u, v));
  const size = length(normal);
  return size > 1e-12 ? scale(normal, copysign<f32>(1, dot(normal, flat)) / size) : flat;
}

/** About how fast the vertex normals turn across a face, in radians for each unit of length. */
export function curvatureAt(instance: Instance, face: Face): f32 {
  const geometry = instance.geometry;
  if (!geometry.normals) return 0;
  const a = cornerNormal(geometry, triangleOf(face), 0);
  const toB = sub(cornerNormal(geometry, triangleOf(face), 1), a);
  const toC = sub(cornerNormal(geometry, triangleOf(face), 2), a);
  const ab = abOf(face);
  const ac = acOf(face);
  return sqrt<f32>(maxf(dot(toB, toB) / dot(ab, ab), dot(toC, toC) / dot(ac, ac))) / instance.stretch;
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
