import { Node } from '../bvh/node';
import { field } from '../maths/memory';
import { ROUNDING } from '../maths/scalar';
import { absolute, div, Four, max4, maxComponent, scale, signBits, splat, Vec } from '../maths/vector';

/**
 * What a walk down one BVH needs of a ray, worked out once. It is kept in memory because a load can copy a number to
 * all four lanes for free, and because V8 would move the same arithmetic on local variables back inside the loop.
 */
@unmanaged
export class Ray {
  origin: Vec;
  direction: Vec;
  /** 1 / direction, for the planes where it enters a box and for those where it leaves. */
  nearInverse: Vec;
  farInverse: Vec;
  /** Where in a node those planes are. */
  nearX: usize;
  nearY: usize;
  nearZ: usize;
  farX: usize;
  farY: usize;
  farZ: usize;
  /** EDGE_ERROR times the direction's largest component. */
  error: f32;
  /** Never read: writing it keeps the compiler from dropping a prefetch. */
  prefetched: i32;
}

/** Bounds the rounding error of the barycentric test, as a share of the products that it sums. */
export const EDGE_ERROR: f32 = ROUNDING * 8;
/** Pushes the far side of each box out by the slab test's rounding error (Ize, "Robust BVH Ray Traversal", 2013). */
const FAR_SLACK: f32 = ROUNDING * 8 + 1;

/** 1 / direction, kept finite so that no slab test meets 0 × ∞. */
function reciprocal(direction: Vec): Vec {
  return div(splat(1), v128.or(max4(absolute(direction), splat(1e-24)), signBits(direction)));
}

function aimAtPlanes(ray: Ray, origin: Vec, direction: Vec): void {
  const minToMax = offsetof<Node>('maxX') - offsetof<Node>('minX');
  const isNegative = <usize>i32x4.bitmask(direction);
  const flipX = (isNegative & 1) * minToMax;
  const flipY = (isNegative & 2) * (minToMax >> 1);
  const flipZ = (isNegative & 4) * (minToMax >> 2);
  ray.origin = origin;
  ray.nearX = offsetof<Node>('minX') + flipX;
  ray.nearY = offsetof<Node>('minY') + flipY;
  ray.nearZ = offsetof<Node>('minZ') + flipZ;
  ray.farX = offsetof<Node>('maxX') - flipX;
  ray.farY = offsetof<Node>('maxY') - flipY;
  ray.farZ = offsetof<Node>('maxZ') - flipZ;
}

export function aimRay(ray: Ray, origin: Vec, direction: Vec): void {
  const inverse = reciprocal(direction);
  aimAtPlanes(ray, origin, direction);
  ray.direction = direction;
  ray.nearInverse = inverse;
  ray.farInverse = scale(inverse, FAR_SLACK);
  ray.error = maxComponent(absolute(direction)) * EDGE_ERROR;
}

/** Makes a ray stand for a cone: on each axis the steepest of its rays enters a box first, the shallowest leaves last. */
export function aimCone(ray: Ray, origin: Vec, steepest: Vec, shallowest: Vec): void {
  aimAtPlanes(ray, origin, steepest);
  ray.nearInverse = reciprocal(steepest);
  ray.farInverse = scale(reciprocal(shallowest), FAR_SLACK);
}

// Each gives one component of a ray's vector, in all four lanes.

export function originOn(ray: Ray, axis: usize): Four {
  return v128.load32_splat(field(ray, axis * sizeof<f32>()), offsetof<Ray>('origin'));
}

export function directionOn(ray: Ray, axis: usize): Four {
  return v128.load32_splat(field(ray, axis * sizeof<f32>()), offsetof<Ray>('direction'));
}

export function nearInverseOn(ray: Ray, axis: usize): Four {
  return v128.load32_splat(field(ray, axis * sizeof<f32>()), offsetof<Ray>('nearInverse'));
}

export function farInverseOn(ray: Ray, axis: usize): Four {
  return v128.load32_splat(field(ray, axis * sizeof<f32>()), offsetof<Ray>('farInverse'));
}

export const X: usize = 0;
export const Y: usize = 1;
export const Z: usize = 2;
