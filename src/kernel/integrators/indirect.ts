import { nonDeltaAlbedo } from '../bsdf/bsdf';
import { WHITE } from '../bsdf/dispersion';
import { addRoughness } from '../bsdf/ggx';
import { sampleBsdf } from '../bsdf/sampling';
import { Instance } from '../bvh/instance';
import { mayBeCutAway, Passes, transmittance } from '../lights/transmittance';
import { exists, none } from '../maths/memory';
import { hash, noise, sobol } from '../maths/random';
import { FAR } from '../maths/scalar';
import { add, along, maxComponent, mul, scale, sub, Vec, withW, wOf, xOf, zero } from '../maths/vector';
import { Trait } from '../surface/material';
import { spawnRay } from '../trace/spawn';
import { emissionAtHit, facingOf, radianceAtMiss, weightAtMiss } from './mis';
import { background, backgroundShare, filtered, sightOnward } from './miss';
import { estimateNextEvent } from './next-event';
import { cachedLight, cacheKeyOf, trainCache } from './radiance-cache';
import { traceSpawn } from './rays';
import { Scene } from './scene';
import { IntegratorScratch, Sight } from './scratch';
import { continueRay, findSurface, MAX_PANES, roulette, usesBounce } from './walk';

/** A threshold for `roulette`. */
const FAINT: f32 = 0.35;
/** A ray picked with a pdf under this gathers diffuse light, and passes through what casts no shadow. */
const DIFFUSE_PDF: f32 = 2;

/**
 * The light that comes to `scratch.bsdf.surface` along `scratch.indirectRay`, by any number of bounces, times
 * `throughput`. `sight` is how the eye came to that surface.
 */
export function traceIndirect(
  scene: Scene,
  throughput: Vec,
  bounce: i32,
  sight: Sight,
  sample: i32,
  key: u32,
  scratch: IntegratorScratch,
): Vec {
  scratch.cacheKey = 0;
  const light = walk(scene, throughput, bounce, sight, sample, key, scratch);
  if (scratch.cacheKey)
    trainCache(
      scene.cache,
      scratch.cacheKey,
      scale(sub(light, scratch.lightBefore), scene.exposure),
      scratch.cacheWeight,
    );
  return light;
}

function walk(
  scene: Scene,
  throughput: Vec,
  bounce: i32,
  sight: Sight,
  sample: i32,
  key: u32,
  scratch: IntegratorScratch,
): Vec {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const ray = scratch.indirectRay;
  const indirect = scratch.indirectSample;
  let light = zero();
  let from = surface.position;
  let facing = facingOf(bsdf);
  // What casts no shadow still hides its own far side.
  let passed = none<Instance>();
  // While the surfaces so far are smooth enough, the path still shows a blurred image, with the background in it.
  let blur = indirect.roughness;
  sight = sightOnward(sight, indirect.isTransmitted);
  for (let step = 0; maxComponent(throughput) > 0 && step <= scene.bounces + MAX_PANES; step++) {
    key = hash(key - 1);
    traceSpawn(scene, ray, false, scratch);
    const way = findSurface(scene, ray, sample, key, scratch);
    throughput = mul(throughput, withW(way, 0));
    if (wOf(way) === 0) return add(light, lightAtMiss(scene, throughput, sight, blur, scratch));
    if (surface.instance !== passed)
      light = add(light, mul(throughput, emissionAtHit(scene, surface, from, facing, indirect.pdf)));
    if (surface.material.traits & Trait.Shadowless && indirect.pdf > 0 && indirect.pdf < DIFFUSE_PDF) {
      passed = surface.instance;
      spawnRay(ray, surface, ray.direction, true);
      continue;
    }
    if (mayBeCutAway(scene, surface.instance, surface.face)) {
      const open = xOf(transmittance(scene, surface, ray.origin, ray.direction, FAR, Passes.Cutaway, scratch));
      light = along(light, mul(throughput, radianceAtMiss(scene.environment, ray.direction, indirect.pdf)), open);
      if (open === 1) break;
      throughput = scale(throughput, <f32>1 - open);
    }
    // The ray after the last bounce only completes that bounce's direct light, which may come through panes.
    const isPastLast = bounce > scene.bounces;
    if (isPastLast && !(surface.material.traits & Trait.Pane)) break;
    // Past the first bounce, a pixel's paths are too far apart for evenly spread numbers to lessen their noise.
    const forLights = bounce === 1 ? sobol(sample, ~key) : noise(sample, ~key);
    const random = noise(sample, key);
    if (
      exists(scene.cache) &&
      blur === 1 &&
      !scratch.cacheKey &&
      !isPastLast &&
      ray.hue === WHITE &&
      !exists(ray.medium)
    ) {
      const cell = cacheKeyOf(
        scene.cache,
        scene.camera,
        bsdf,
        wOf(way),
        scene.bounces - bounce,
        noise(sample, key + 2),
      );
      const weight = mul(throughput, nonDeltaAlbedo(bsdf));
      if (scratch.isTraining) {
        scratch.cacheKey = cell;
        scratch.cacheWeight = weight;
        scratch.lightBefore = light;
      } else if (cell) {
        const cached = cachedLight(scene.cache, cell);
        if (wOf(cached) > 0) return along(light, mul(weight, withW(cached, 0)), <f32>1 / scene.exposure);
      }
    }
    if (!isPastLast)
      light = add(light, mul(throughput, estimateNextEvent(scene, ray.medium, false, forLights, scratch)));
    if (!sampleBsdf(bsdf, random, indirect) || (isPastLast && !indirect.isTransmitted)) break;
    bounce += i32(usesBounce(surface, indirect));
    throughput = roulette(mul(throughput, indirect.weight), FAINT, wOf(random));
    continueRay(scene, ray, ray, wOf(way), indirect, scratch);
    passed = none<Instance>();
    from = surface.position;
    facing = facingOf(bsdf);
    if (blur < 1) {
      blur = addRoughness(blur, indirect.roughness);
      sight = sightOnward(sight, indirect.isTransmitted);
    }
  }
  return light;
}

/** Where the background is transparent, this takes coverage from `scratch.features.seen`. */
function lightAtMiss(scene: Scene, throughput: Vec, sight: Sight, blur: f32, scratch: IntegratorScratch): Vec {
  const ray = scratch.indirectRay;
  const pdf = scratch.indirectSample.pdf;
  const light = mul(throughput, radianceAtMiss(scene.environment, ray.direction, pdf));
  const share = blur < 1 ? backgroundShare(scene, sight, blur) : <f32>0;
  if (share === 0) return light;
  // Sampling the environment has already stood for part of this ray.
  const weight = share * weightAtMiss(scene.environment, ray.direction, pdf);
  const seen = filtered(background(scene, ray.origin, ray.direction, sight), scale(throughput, weight));
  scratch.features.seen = add(scratch.features.seen, withW(zero(), wOf(seen)));
  return along(withW(seen, 0), light, <f32>1 - share);
}
