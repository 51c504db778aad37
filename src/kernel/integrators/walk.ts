import { iorAt, splitsColors, WHITE } from '../bsdf/dispersion';
import { BsdfSample } from '../bsdf/sample';
import { sobol } from '../maths/random';
import { FAR, minf } from '../maths/scalar';
import { maxComponent, mul, scale, splat, Vec, withW, xOf, zero, zOf } from '../maths/vector';
import { Hit } from '../surface/hit';
import { Trait } from '../surface/material';
import { attenuationTo, mediumOnward } from '../surface/medium';
import { Surface } from '../surface/surface';
import { nextHit } from '../trace/layers';
import { passThrough, Spawn, spawnRay } from '../trace/spawn';
import { readLayer } from './rays';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';

// The steps of a random walk, which paths and photons share.

/** Textures are averaged over this share of a pixel; the samples do the rest. */
const RAY_WIDTH: f32 = 0.25;

/** Russian roulette: a ray that carries less than `faint` may be ended at random, and counts for more if it goes on. */
export function roulette(throughput: Vec, faint: f32, random: f32): Vec {
  const survival = minf(1, maxComponent(throughput) / faint);
  return random < survival ? scale(throughput, <f32>1 / survival) : zero();
}

/** A path gives up after passing through this many panes. */
export const MAX_PANES = 1024;

/**
 * Reads the surface in `scratch.query` or, if the ray slips through that by chance, the first that stops it. Gives the
 * share of light that the way there lets through, and in the fourth lane its length: 0 if nothing stops the ray.
 * A white ray that meets glass that splits colours takes a hue.
 */
export function findSurface(scene: Scene, ray: Spawn, sample: i32, key: u32, scratch: IntegratorScratch): Vec {
  const query = scratch.query;
  const surface = scratch.bsdf.surface;
  let passed = splat(1);
  let random: f32 = -1;
  for (
    let hit: Hit = query;
    hit.face;
    hit = nextHit(scene.root, ray.origin, ray.direction, FAR, hit, query, scratch.stack)
  ) {
    readLayer(scene, ray, hit, RAY_WIDTH, scratch);
    passed = mul(passed, attenuationTo(surface, ray.medium, hit.distance - ray.distance));
    if (surface.opacity < 1 && random < 0) random = xOf(sobol(sample, key + 1));
    if (random < surface.opacity) {
      if (ray.hue === WHITE && splitsColors(surface.material)) {
        ray.hue = zOf(sobol(sample, key + 1));
        scratch.bsdf.dielectric.ior = iorAt(surface.material, ray.hue);
      }
      return withW(passed, hit.distance);
    }
    // One number decides for all the layers, so that a pixel's samples are spread evenly among them.
    random = minf(0.999999, (random - surface.opacity) / (<f32>1 - surface.opacity));
    passThrough(ray, hit, surface);
  }
  return withW(passed, 0);
}

/** Starts `ray` the way that a surface has picked. `from` is the ray that met it, `distance` along. */
export function continueRay(
  scene: Scene,
  ray: Spawn,
  from: Spawn,
  distance: f32,
  sample: BsdfSample,
  scratch: IntegratorScratch,
): void {
  ray.width = from.width + distance * scene.camera.pixelAngle;
  ray.hue = from.hue;
  ray.medium = mediumOnward(scratch.bsdf.surface, from.medium, sample.isTransmitted);
  spawnRay(ray, scratch.bsdf.surface, sample.direction, sample.isTransmitted);
}

/** Glass that bends nothing uses no bounce. */
export function usesBounce(surface: Surface, sample: BsdfSample): bool {
  return !(sample.isTransmitted && surface.material.traits & Trait.Pane);
}
