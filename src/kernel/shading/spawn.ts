import { FAR, most } from '../maths/scalar';
import { along, dot, Vec } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { traitsOf } from '../trace/filter';
import { BACK, copyHit, Hit } from '../trace/hit';
import { areCoincident } from '../trace/order';
import { Query, setFilter } from '../trace/query';
import { trace } from '../trace/traverse';
import { mediumOnward } from './glass';
import { Material, Trait } from './material';
import { pointAbove, readSurface, Surface } from './surface';

/** A ray that leaves a surface. As a Hit, it is where the ray last crossed one, or has face 0 if it started clear. */
@unmanaged
export class Spawn extends Hit {
  origin: Vec;
  direction: Vec;
  /** The glass that it starts inside, or 0. */
  medium: Material;
  /** How wide it is at its origin. */
  width: f32;
}

/**
 * Starts a ray from a surface. If other faces may lie between the two, it starts short of the surface, and the order
 * of coincident faces decides which of them it meets.
 */
export function spawnRay(ray: Spawn, surface: Surface, direction: Vec, passesThrough: bool): void {
  ray.direction = direction;
  if (!passesThrough && !surface.touchesGlass) {
    ray.origin = pointAbove(surface);
    ray.distance = 0;
    ray.face = 0;
    return;
  }
  ray.tolerance = surface.clearance / most(abs<f32>(dot(direction, surface.flatNormal)), 0.001);
  ray.distance = ray.tolerance * 3;
  ray.origin = along(surface.position, direction, -ray.distance);
  ray.face = passesThrough ? surface.face : surface.face ^ BACK;
  ray.instance = surface.instance;
  ray.isReflection = !passesThrough;
}

/** Finds a spawned ray's first hit, in `thread.query`. Rays that show an image see no backs of one-sided faces. */
export function traceSpawn(stage: Stage, ray: Spawn, showsImage: bool, thread: Thread): void {
  const query = thread.query;
  setViewFilter(query, showsImage, ray.width, stage.camera.pixelAngle);
  // A bounce starts from the surface that was read last.
  const veil = showsImage ? 0 : thread.surface.material.traits & Trait.Veil;
  query.frontTraits |= veil;
  query.backTraits |= veil;
  if (ray.face) query.start = ray;
  trace(stage.root, ray.origin, ray.direction, FAR, query, thread.stack);
}

export function setViewFilter(query: Query, cullsBacks: bool, width: f32, spread: f32): void {
  const holes = Trait.Masked | Trait.Gaps;
  setFilter(query, holes, cullsBacks ? holes | Trait.OneSided : holes, false);
  query.width = width;
  query.spread = spread;
}

/** Reads the surface at one of a ray's hits into `thread.surface`, with textures averaged over `share` of its width. */
export function readLayer(stage: Stage, ray: Spawn, hit: Hit, share: f32, thread: Thread): void {
  const surface = thread.surface;
  readSurface(surface, hit, ray.origin, ray.direction, (ray.width + hit.distance * stage.camera.pixelAngle) * share);
  if (ray.face && areCoincident(ray, hit))
    surface.touchesGlass = ((traitsOf(ray.instance, ray.face) | surface.material.traits) & Trait.Glass) !== 0;
}

/** Notes that a ray has gone straight on through a surface. */
export function passThrough(ray: Spawn, hit: Hit, surface: Surface): void {
  copyHit(ray, hit);
  ray.medium = mediumOnward(surface, ray.medium, true);
}
