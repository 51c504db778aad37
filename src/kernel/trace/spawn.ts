import { none } from '../maths/memory';
import { maxf } from '../maths/scalar';
import { along, dot, Vec } from '../maths/vector';
import { BACK, copyHit, Hit } from '../surface/hit';
import { Material, Trait } from '../surface/material';
import { mediumOnward } from '../surface/medium';
import { offsetOrigin, Surface } from '../surface/surface';
import { Query, setFilter } from './query';

/** A ray that leaves a surface. As a Hit, it is where the ray last crossed one, or has face 0 if it started clear. */
@unmanaged
export class Spawn extends Hit {
  origin: Vec;
  direction: Vec;
  /** The glass that it starts inside, or 0. */
  medium: Material = none<Material>();
  /** How wide it is at its origin. */
  width: f32;
  /** How much faster than a pixel it widens. */
  spread: f32;
  /** As `iorAt` takes it, or WHITE. */
  hue: f32;
}

/**
 * Starts a ray from a surface. If other faces may lie between the two, it starts short of the surface, and the order
 * of coincident faces decides which of them it meets.
 */
export function spawnRay(ray: Spawn, surface: Surface, direction: Vec, isTransmitted: bool): void {
  ray.direction = direction;
  if (!isTransmitted && !surface.touchesGlass) {
    ray.origin = offsetOrigin(surface);
    ray.distance = 0;
    ray.face = 0;
    return;
  }
  ray.tolerance = surface.rayOffset / maxf(abs<f32>(dot(direction, surface.geometricNormal)), 0.001);
  ray.distance = ray.tolerance * 3;
  ray.origin = along(surface.position, direction, -ray.distance);
  ray.face = isTransmitted ? surface.face : surface.face ^ BACK;
  ray.instance = surface.instance;
  ray.isReflection = !isTransmitted;
}

/** For rays that look for a surface to shade. */
export function setViewFilter(query: Query, cullsBacks: bool, width: f32, spread: f32): void {
  const holes = Trait.Masked | Trait.Gaps;
  setFilter(query, holes, cullsBacks ? holes | Trait.OneSided : holes, false);
  query.width = width;
  query.spread = spread;
}

/** Notes that a ray has gone straight on through a surface. */
export function passThrough(ray: Spawn, hit: Hit, surface: Surface): void {
  copyHit(ray, hit);
  ray.medium = mediumOnward(surface, ray.medium, true);
}
