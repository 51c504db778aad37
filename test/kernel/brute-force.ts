import { vec3 } from 'gl-matrix';
import { placeInstances } from '../../src/scene/take-snapshot.js';

/** Every triangle of a scene, in world space and in doubles. */
export function trianglesOf(scene) {
  return placeInstances(scene).flatMap(({ mesh, matrix }, object) =>
    Array.from({ length: mesh.triangleCount }, (_, triangle) => {
      const [a, b, c] = [0, 1, 2].map((corner) => {
        const at = mesh.triangleIndices[triangle * 3 + corner] * 3;
        return vec3.transformMat4([0, 0, 0], mesh.vertices.subarray(at, at + 3), matrix);
      });
      return { object, triangle, a, b, c };
    }),
  );
}

const minus = (a, b) => vec3.subtract([0, 0, 0], a, b);
const cross = (a, b) => vec3.cross([0, 0, 0], a, b);

/**
 * Tests a ray against every triangle: it meets the plane, then checks the point against each edge.
 * `margin` is how near the ray came to any edge, where float32 may fairly decide either way.
 */
export function bruteForce(triangles, origin, direction) {
  const unit = vec3.normalize([0, 0, 0], direction);
  let nearest = { distance: Number.POSITIVE_INFINITY, object: -1, triangle: -1, normal: undefined };
  let margin = Number.POSITIVE_INFINITY;
  for (const { object, triangle, a, b, c } of triangles) {
    const normal = vec3.normalize([0, 0, 0], cross(minus(b, a), minus(c, a)));
    const slope = vec3.dot(normal, unit);
    const distance = vec3.dot(normal, minus(a, origin)) / slope;
    if (!(distance > 0 && Number.isFinite(distance))) continue;
    const point = vec3.scaleAndAdd([0, 0, 0], origin, unit, distance);
    const inside = (from, to) => vec3.dot(cross(minus(to, from), minus(point, from)), normal) / vec3.distance(from, to);
    const depth = Math.min(inside(a, b), inside(b, c), inside(c, a));
    margin = Math.min(margin, Math.abs(depth * slope), depth >= 0 ? distance : margin);
    if (depth >= 0 && distance < nearest.distance) nearest = { distance, object, triangle, normal };
  }
  return { ...nearest, margin };
}

/** Park and Miller's generator: numbers from −1 to 1. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return (state / 2147483647) * 2 - 1;
  };
  next();
  return Object.assign(next, { vector: (size = 1) => [next() * size, next() * size, next() * size] });
}
