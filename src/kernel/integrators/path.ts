import { DELTA, DIELECTRIC, NON_DELTA } from '../bsdf/bsdf';
import { WHITE, weightsOf } from '../bsdf/dispersion';
import { setDeltaSample } from '../bsdf/sample';
import { sampleDelta, sampleNonDelta } from '../bsdf/sampling';
import { hash, sobol } from '../maths/random';
import { add, along, maxComponent, mul, scale, splat, Vec, withW, wOf, zero, zOf } from '../maths/vector';
import { Trait } from '../surface/material';
import { addFeatures, clearFeatures } from './features';
import { traceIndirect } from './indirect';
import { filtered, shadeMiss, sightOnward } from './miss';
import { estimateNextEvent } from './next-event';
import { traceSpawn, tunnelFade } from './rays';
import { Scene } from './scene';
import { IntegratorScratch, Sight } from './scratch';
import { continueRay, findSurface, MAX_PANES, roulette, usesBounce } from './walk';

// `path` mode: the path tracer follows light backward from the eye, one random bounce at a time (Kajiya, 1986). The eye's ray goes on
// through mirrors and glass, so that the images in them have little noise. From each rough surface that it meets, an
// indirect path gathers the light that falls there.

/** How much of a path is wanted. */
export enum Goal {
  Light,
  LightAndFeatures,
  Features,
}

/** Thresholds for `roulette`. */
const FAINT_IN_IMAGE: f32 = 0.02;
const FAINT_FIRST_BOUNCE: f32 = 0.1;
/** The eye's ray takes glass's faint reflections at least this often, or a bright light in one would leave fireflies. */
const MIN_REFLECTION: f32 = 0.2;
/**
 * Traces one sample: `scratch.eyeRay`, whose first hit is in `scratch.query`. `key` names its pixel. Its light comes in
 * two parts. What the eye sees of glowing surfaces and the background goes to `scratch.features.seen`, with the coverage.
 * What rough surfaces scatter is returned.
 */
export function tracePath(scene: Scene, sample: i32, key: u32, goal: Goal, scratch: IntegratorScratch): Vec {
  const light = followEyeRay(scene, sample, key, goal, scratch);
  if (scratch.eyeRay.hue === WHITE) return light;
  scratch.features.seen = mul(scratch.features.seen, weightsOf(scratch.eyeRay.hue));
  return mul(light, weightsOf(scratch.eyeRay.hue));
}

function followEyeRay(scene: Scene, sample: i32, key: u32, goal: Goal, scratch: IntegratorScratch): Vec {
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
      if (!scratch.isTraining)
        light = add(light, mul(throughput, estimateNextEvent(scene, ray.medium, true, sobol(sample, ~key), scratch)));
      if (bsdf.lobes & NON_DELTA && sampleNonDelta(bsdf, random, scratch.indirectSample)) {
        carried = roulette(mul(throughput, scratch.indirectSample.weight), FAINT_FIRST_BOUNCE, wOf(random));
        if (isSpent && scratch.indirectSample.isTransmitted) carried = zero();
        continueRay(scene, scratch.indirectRay, ray, wOf(way), scratch.indirectSample, scratch);
      }
    }
    if (goesOn) continueRay(scene, ray, ray, wOf(way), eyeSample, scratch);
    if (maxComponent(carried) > 0) {
      const bounces = bounce + i32(usesBounce(surface, scratch.indirectSample));
      const indirect = traceIndirect(scene, carried, bounces, sight, sample, key, scratch);
      const hue = scratch.indirectRay.hue;
      light = add(light, hue === ray.hue ? indirect : mul(indirect, weightsOf(hue)));
    }
    if (!goesOn) return light;

    bounce = nextBounce;
    throughput = mul(throughput, eyeSample.weight);
    sight = sightOnward(sight, eyeSample.isTransmitted);
    // Between facing mirrors the last images fade into the background, as in `classic`.
    if (kept < 1)
      features.seen = along(
        features.seen,
        mul(throughput, withW(shadeMiss(scene, ray.origin, ray.direction, sight, 0), 0)),
        <f32>1 - kept,
      );
    throughput = roulette(scale(throughput, kept), FAINT_IN_IMAGE, wOf(random));
    if (maxComponent(throughput) === 0) return light;
    traceSpawn(scene, ray, true, scratch);
  }
  features.seen = add(features.seen, filtered(shadeMiss(scene, ray.origin, ray.direction, sight, 0), throughput));
  return light;
}
