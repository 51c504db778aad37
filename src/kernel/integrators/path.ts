import { DELTA, DIELECTRIC, NON_DELTA, sampleBsdf, sampleDelta, sampleNonDelta } from '../bsdf/bsdf';
import { BsdfSample, setDeltaSample } from '../bsdf/sample';
import { mayBeCutAway, Passes, transmittance } from '../lights/transmittance';
import { hash, noise, sobol } from '../maths/random';
import { FAR, minf } from '../maths/scalar';
import { add, along, maxComponent, mul, scale, splat, Vec, withW, wOf, xOf, zero, zOf } from '../maths/vector';
import { Hit } from '../surface/hit';
import { Trait } from '../surface/material';
import { attenuationTo, mediumOnward } from '../surface/medium';
import { Surface } from '../surface/surface';
import { nextHit } from '../trace/layers';
import { passThrough, Spawn, spawnRay } from '../trace/spawn';
import { addFeatures, clearFeatures } from './features';
import { emissionAtHit, facingOf, radianceAtMiss } from './mis';
import { filtered, shadeMiss } from './miss';
import { estimateNextEvent } from './next-event';
import { readLayer, traceSpawn, tunnelFade } from './rays';
import { Scene } from './scene';
import { IntegratorScratch, Sight } from './scratch';

// `path` mode: the path tracer follows light backward from the eye, one random bounce at a time (Kajiya, 1986). The eye's ray goes on
// through mirrors and glass, so that the images in them have little noise. From each rough surface that it meets, an
// indirect path gathers the light that falls there.

/** How much of a path is wanted. */
export enum Goal {
  Light,
  LightAndFeatures,
  Features,
}

/** A ray that carries less than this may be ended at random, and counts for more if it goes on: Russian roulette. */
const FAINT_IN_IMAGE: f32 = 0.02;
const FAINT_FIRST_BOUNCE: f32 = 0.1;
const FAINT: f32 = 0.35;
/** The eye's ray takes glass's faint reflections at least this often, or a bright light in one would leave fireflies. */
const MIN_REFLECTION: f32 = 0.2;
/** Textures are averaged over this share of a pixel; the samples do the rest. */
const RAY_WIDTH: f32 = 0.25;

/** What a ray carries after the roulette: more than before, or nothing. */
function roulette(throughput: Vec, faint: f32, random: f32): Vec {
  const survival = minf(1, maxComponent(throughput) / faint);
  return random < survival ? scale(throughput, <f32>1 / survival) : zero();
}

/** A path gives up after passing through this many panes. */
const MAX_PANES = 1024;

/**
 * Reads the surface in `scratch.query` or, if the ray slips through that by chance, the first that stops it. Gives the
 * share of light that the way there lets through, and in the fourth lane its length: 0 if nothing stops the ray.
 */
function findSurface(scene: Scene, ray: Spawn, sample: i32, key: u32, scratch: IntegratorScratch): Vec {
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
    if (random < surface.opacity) return withW(passed, hit.distance);
    // One number decides for all the layers, so that a pixel's samples are spread evenly among them.
    random = minf(0.999999, (random - surface.opacity) / (<f32>1 - surface.opacity));
    passThrough(ray, hit, surface);
  }
  return withW(passed, 0);
}

/** Starts `ray` the way that a surface has picked. `from` is the ray that met it, `distance` along. */
function continueRay(
  scene: Scene,
  ray: Spawn,
  from: Spawn,
  distance: f32,
  sample: BsdfSample,
  scratch: IntegratorScratch,
): void {
  ray.width = from.width + distance * scene.camera.pixelAngle;
  ray.medium = mediumOnward(scratch.bsdf.surface, from.medium, sample.isTransmitted);
  spawnRay(ray, scratch.bsdf.surface, sample.direction, sample.isTransmitted);
}

/** Glass that bends nothing uses no bounce. */
function usesBounce(surface: Surface, sample: BsdfSample): bool {
  return !(sample.isTransmitted && surface.material.traits & Trait.Pane);
}

/**
 * Traces one sample: `scratch.eyeRay`, whose first hit is in `scratch.query`. `key` names its pixel. Its light comes in
 * two parts. What the eye sees of glowing surfaces and the background goes to `scratch.features.seen`, with the coverage.
 * What rough surfaces scatter is returned.
 */
export function tracePath(scene: Scene, sample: i32, key: u32, goal: Goal, scratch: IntegratorScratch): Vec {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const ray = scratch.eyeRay;
  const eyeSample = scratch.eyeSample;
  const features = scratch.features;
  let light = zero();
  let throughput = withW(splat(1), 0);
  let travelled: f32 = 0;
  let sight = <Sight>Sight.Direct;
  clearFeatures(features);
  scratch.unlit = 0;
  scratch.verdictBit = 0;

  for (let step = 0, bounce = 0; ; step++) {
    key = hash(key + 1);
    const way = findSurface(scene, ray, sample, key, scratch);
    throughput = mul(throughput, withW(way, 0));
    if (wOf(way) === 0) break;
    travelled += wOf(way);
    features.seen = add(features.seen, mul(throughput, surface.emission));
    if (surface.material.unlit && sight === Sight.Direct) scratch.unlit = 1;
    if (bounce > scene.bounces || step > scene.bounces + MAX_PANES) return light;
    if (goal !== Goal.Light) addFeatures(features, bsdf, throughput, travelled);
    if (goal === Goal.Features && !(bsdf.lobes & (DELTA | DIELECTRIC))) return light;

    // `traceIndirect` overwrites the surface, so the way on is worked out first.
    const random = sobol(sample, key);
    const isGlass = (bsdf.lobes & DIELECTRIC) !== 0;
    const isSpent = bounce === scene.bounces && isGlass;
    // Down a row of panes, the extra chances would multiply into noise.
    const minReflection = step && surface.material.traits & Trait.Pane ? <f32>0 : MIN_REFLECTION;
    // Glass that a path has no bounces left for is a plain filter, so that what lies behind it still shows.
    if (isSpent) setDeltaSample(eyeSample, ray.direction, scale(surface.color, bsdf.dielectric.weight), true);
    const goesOn = isSpent || sampleDelta(bsdf, zOf(random), minReflection, eyeSample);
    const kept = isGlass ? <f32>1 : tunnelFade(bounce, scene.bounces);
    const nextBounce = bounce + i32(!isSpent && usesBounce(surface, eyeSample));
    let carried = zero();
    if (goal !== Goal.Features) {
      light = add(light, mul(throughput, estimateNextEvent(scene, true, sobol(sample, ~key), scratch)));
      if (bsdf.lobes & NON_DELTA && sampleNonDelta(bsdf, random, scratch.indirectSample)) {
        carried = roulette(mul(throughput, scratch.indirectSample.weight), FAINT_FIRST_BOUNCE, wOf(random));
        if (isSpent && scratch.indirectSample.isTransmitted) carried = zero();
        continueRay(scene, scratch.indirectRay, ray, wOf(way), scratch.indirectSample, scratch);
      }
    }
    if (goesOn) continueRay(scene, ray, ray, wOf(way), eyeSample, scratch);
    if (maxComponent(carried) > 0) {
      const bounces = bounce + i32(usesBounce(surface, scratch.indirectSample));
      light = add(light, traceIndirect(scene, carried, bounces, sample, key, scratch));
    }
    if (!goesOn) return light;

    bounce = nextBounce;
    throughput = mul(throughput, eyeSample.weight);
    sight = eyeSample.isTransmitted && sight !== Sight.InMirror ? Sight.ThroughGlass : Sight.InMirror;
    // Between facing mirrors the last images fade into the background, as in `classic`.
    if (kept < 1)
      features.seen = along(
        features.seen,
        mul(throughput, withW(shadeMiss(scene, ray.origin, ray.direction, sight), 0)),
        <f32>1 - kept,
      );
    throughput = roulette(scale(throughput, kept), FAINT_IN_IMAGE, wOf(random));
    if (maxComponent(throughput) === 0) return light;
    traceSpawn(scene, ray, true, scratch);
  }
  features.seen = add(features.seen, filtered(shadeMiss(scene, ray.origin, ray.direction, sight), throughput));
  return light;
}

/** The light that comes to `scratch.bsdf.surface` along `scratch.indirectRay`, by any number of bounces, times `throughput`. */
function traceIndirect(
  scene: Scene,
  throughput: Vec,
  bounce: i32,
  sample: i32,
  key: u32,
  scratch: IntegratorScratch,
): Vec {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const ray = scratch.indirectRay;
  const indirect = scratch.indirectSample;
  let light = zero();
  for (let step = 0; maxComponent(throughput) > 0 && step <= scene.bounces + MAX_PANES; step++) {
    const from = surface.position;
    const facing = facingOf(bsdf);
    key = hash(key - 1);
    traceSpawn(scene, ray, false, scratch);
    const way = findSurface(scene, ray, sample, key, scratch);
    throughput = mul(throughput, withW(way, 0));
    if (wOf(way) === 0)
      return add(light, mul(throughput, radianceAtMiss(scene.environment, ray.direction, indirect.pdf)));
    light = add(light, mul(throughput, emissionAtHit(scene, surface, from, facing, indirect.pdf)));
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
    if (!isPastLast) light = add(light, mul(throughput, estimateNextEvent(scene, false, forLights, scratch)));
    if (!sampleBsdf(bsdf, random, indirect) || (isPastLast && !indirect.isTransmitted)) break;
    bounce += i32(usesBounce(surface, indirect));
    throughput = roulette(mul(throughput, indirect.weight), FAINT, wOf(random));
    continueRay(scene, ray, ray, wOf(way), indirect, scratch);
  }
  return light;
}
