import { setUpBsdf } from '../bsdf/bsdf';
import { iorAt, WHITE } from '../bsdf/dispersion';
import { FAR } from '../maths/scalar';
import { Hit } from '../surface/hit';
import { Trait, traitsOf } from '../surface/material';
import { readSurface } from '../surface/read-surface';
import { areCoincident } from '../trace/coincident';
import { Spawn, setViewFilter } from '../trace/spawn';
import { trace } from '../trace/traverse';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';

/** Finds a spawned ray's first hit, in `scratch.query`. Rays that show an image see no backs of one-sided faces. */
export function traceSpawn(scene: Scene, ray: Spawn, showsImage: bool, scratch: IntegratorScratch): void {
  const query = scratch.query;
  setViewFilter(query, showsImage, ray.width, scene.camera.pixelAngle);
  // A bounce starts from the surface that was read last.
  const veil = showsImage ? 0 : scratch.bsdf.surface.material.traits & Trait.Veil;
  query.frontTraits |= veil;
  query.backTraits |= veil;
  if (ray.face) query.start = ray;
  trace(scene.root, ray.origin, ray.direction, FAR, query, scratch.stack);
}

export function widthAtHit(scene: Scene, ray: Spawn, hit: Hit): f32 {
  return ray.width + hit.distance * (scene.camera.pixelAngle + ray.spread);
}

/** Reads the surface at one of a ray's hits into `scratch.bsdf`, with textures averaged over `share` of its width. */
export function readLayer(scene: Scene, ray: Spawn, hit: Hit, share: f32, scratch: IntegratorScratch): void {
  const surface = scratch.bsdf.surface;
  readSurface(surface, hit, ray.origin, ray.direction, widthAtHit(scene, ray, hit) * share);
  setUpBsdf(scratch.bsdf);
  if (ray.hue !== WHITE) scratch.bsdf.dielectric.ior = iorAt(surface.material, ray.hue);
  if (ray.face && areCoincident(ray, hit))
    surface.touchesGlass = ((traitsOf(ray.instance, ray.face) | surface.material.traits) & Trait.Glass) !== 0;
}

/**
 * The share of a reflection that is traced; the rest shows the background. Between facing mirrors the last images fade
 * out in even steps, and don't end in a blank patch. A first reflection is always whole.
 */
export function tunnelFade(bounce: i32, bounces: i32): f32 {
  const left = bounces - bounce;
  if (left <= 0) return 0;
  return bounce === 0 || left >= max(4, bounces >> 1) ? 1 : <f32>left / <f32>(left + 1);
}
