import { clearGuides, noteSurface } from '../denoise/guides';
import { hash, noise, sobol } from '../maths/random';
import { FAR, least } from '../maths/scalar';
import { add, along, largest, mul, scale, splat, Vec, withW, wOf, xOf, zero, zOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { Hit } from '../trace/hit';
import { nextHit } from '../trace/layers';
import { mayBeCutAway } from './cutaway';
import { directLight, facingOf, glowMet, skyMet } from './direct';
import { beyondScene, filtered, Sight } from './escape';
import { attenuationTo, mediumOnward } from './glass';
import { Trait } from './material';
import { isScattering, mayShowImage, passUnbent, Scattered, scatter, scatterRoughly, scatterSharply } from './scatter';
import { tunnelFade } from './shade';
import { Passes, transmittance } from './shadow';
import { passThrough, readLayer, Spawn, spawnRay, traceSpawn } from './spawn';
import { Surface } from './surface';

// `path` mode: follows light backward from the eye, one random bounce at a time (Kajiya, 1986). The eye's ray goes on
// through mirrors and glass, so that the images in them have little noise. From each rough surface that it meets, a
// path wanders off to gather the light that falls there.

/** How much of a path is wanted. */
export enum Goal {
  Light,
  LightAndGuides,
  Guides,
}

/** A ray that carries less than this may be ended at random, and counts for more if it goes on: Russian roulette. */
const FAINT_IN_IMAGE: f32 = 0.02;
const FAINT_FIRST_BOUNCE: f32 = 0.1;
const FAINT: f32 = 0.35;
/** The eye's ray takes glass's faint reflections at least this often, or a bright light in one would leave specks. */
const LEAST_GLINT: f32 = 0.2;
/** Textures are averaged over this share of a pixel; the samples do the rest. */
const RAY_WIDTH: f32 = 0.25;

/** What a ray carries after the roulette: more than before, or nothing. */
function roulette(throughput: Vec, faint: f32, random: f32): Vec {
  const survival = least(1, largest(throughput) / faint);
  return random < survival ? scale(throughput, <f32>1 / survival) : zero();
}

/** A path gives up after passing through this many panes. */
const MOST_PANES = 1024;

/**
 * Reads the surface in `thread.query` or, if the ray slips through that by chance, the first that stops it. Gives the
 * share of light that the way there lets through, and in the fourth lane its length: 0 if nothing stops the ray.
 */
function land(stage: Stage, ray: Spawn, sample: i32, key: u32, thread: Thread): Vec {
  const query = thread.query;
  const surface = thread.surface;
  let passed = splat(1);
  let random: f32 = -1;
  for (
    let hit: Hit = query;
    hit.face;
    hit = nextHit(stage.root, ray.origin, ray.direction, FAR, hit, query, thread.stack)
  ) {
    readLayer(stage, ray, hit, RAY_WIDTH, thread);
    passed = mul(passed, attenuationTo(surface, ray.medium, hit.distance - ray.distance));
    if (surface.opacity < 1 && random < 0) random = xOf(sobol(sample, key + 1));
    if (random < surface.opacity) return withW(passed, hit.distance);
    // One number decides for all the layers, so that a pixel's samples are spread evenly among them.
    random = least(0.999999, (random - surface.opacity) / (<f32>1 - surface.opacity));
    passThrough(ray, hit, surface);
  }
  return withW(passed, 0);
}

/** Starts `ray` the way that a surface has picked. `from` is the ray that met it, `distance` along. */
function goOn(stage: Stage, ray: Spawn, from: Spawn, distance: f32, scattered: Scattered, thread: Thread): void {
  ray.width = from.width + distance * stage.camera.pixelAngle;
  ray.medium = mediumOnward(thread.surface, from.medium, scattered.passesThrough);
  spawnRay(ray, thread.surface, scattered.direction, scattered.passesThrough);
}

/** Glass that bends nothing uses no bounce. */
function usesBounce(surface: Surface, scattered: Scattered): bool {
  return !(scattered.passesThrough && surface.material.traits & Trait.Pane);
}

/**
 * Traces one sample: `thread.eyeRay`, whose first hit is in `thread.query`. `key` names its pixel. Its light comes in
 * two parts. What the eye sees of glowing surfaces and the background goes to `thread.guides.seen`, with the coverage.
 * What rough surfaces scatter is returned.
 */
export function tracePath(stage: Stage, sample: i32, key: u32, goal: Goal, thread: Thread): Vec {
  const surface = thread.surface;
  const ray = thread.eyeRay;
  const onward = thread.onward;
  const guides = thread.guides;
  let light = zero();
  let throughput = withW(splat(1), 0);
  let travelled: f32 = 0;
  let sight = <Sight>Sight.Direct;
  clearGuides(guides);
  thread.unlit = 0;

  for (let step = 0, bounce = 0; ; step++) {
    key = hash(key + 1);
    const way = land(stage, ray, sample, key, thread);
    throughput = mul(throughput, withW(way, 0));
    if (wOf(way) === 0) break;
    travelled += wOf(way);
    guides.seen = add(guides.seen, mul(throughput, surface.emission));
    if (surface.material.unlit && sight === Sight.Direct) thread.unlit = 1;
    if (bounce > stage.bounces || step > stage.bounces + MOST_PANES) return light;
    if (goal !== Goal.Light) noteSurface(guides, surface, throughput, travelled);
    if (goal === Goal.Guides && !mayShowImage(surface)) return light;

    // `wander` overwrites the surface, so the way on is worked out first.
    const random = sobol(sample, key);
    const isSpent = bounce === stage.bounces && surface.glass > 0;
    // Down a row of panes, the extra chances would multiply into noise.
    const leastGlint = step && surface.material.traits & Trait.Pane ? <f32>0 : LEAST_GLINT;
    const goesOn = isSpent ? passUnbent(surface, onward) : scatterSharply(surface, zOf(random), leastGlint, onward);
    const kept = surface.glass > 0 ? <f32>1 : tunnelFade(bounce, stage.bounces);
    const nextBounce = bounce + i32(!isSpent && usesBounce(surface, onward));
    let carried = zero();
    if (goal !== Goal.Guides) {
      light = add(light, mul(throughput, directLight(stage, surface, true, sobol(sample, ~key), thread)));
      if (isScattering(surface) && scatterRoughly(surface, random, thread.scattered)) {
        carried = roulette(mul(throughput, thread.scattered.weight), FAINT_FIRST_BOUNCE, wOf(random));
        if (isSpent && thread.scattered.passesThrough) carried = zero();
        goOn(stage, thread.wanderingRay, ray, wOf(way), thread.scattered, thread);
      }
    }
    if (goesOn) goOn(stage, ray, ray, wOf(way), onward, thread);
    if (largest(carried) > 0) {
      const bounces = bounce + i32(usesBounce(surface, thread.scattered));
      light = add(light, wander(stage, carried, bounces, sample, key, thread));
    }
    if (!goesOn) return light;

    bounce = nextBounce;
    throughput = mul(throughput, onward.weight);
    sight = onward.passesThrough && sight !== Sight.InMirror ? Sight.ThroughGlass : Sight.InMirror;
    // Between facing mirrors the last images fade into the background, as in `classic`.
    if (kept < 1)
      guides.seen = along(
        guides.seen,
        mul(throughput, withW(beyondScene(stage, ray.origin, ray.direction, sight), 0)),
        <f32>1 - kept,
      );
    throughput = roulette(scale(throughput, kept), FAINT_IN_IMAGE, wOf(random));
    if (largest(throughput) === 0) return light;
    traceSpawn(stage, ray, true, thread);
  }
  guides.seen = add(guides.seen, filtered(beyondScene(stage, ray.origin, ray.direction, sight), throughput));
  return light;
}

/** The light that comes to `thread.surface` along `thread.wanderingRay`, by any number of bounces, times `throughput`. */
function wander(stage: Stage, throughput: Vec, bounce: i32, sample: i32, key: u32, thread: Thread): Vec {
  const surface = thread.surface;
  const ray = thread.wanderingRay;
  const scattered = thread.scattered;
  let light = zero();
  for (let step = 0; largest(throughput) > 0 && step <= stage.bounces + MOST_PANES; step++) {
    const from = surface.position;
    const facing = facingOf(surface);
    key = hash(key - 1);
    traceSpawn(stage, ray, false, thread);
    const way = land(stage, ray, sample, key, thread);
    throughput = mul(throughput, withW(way, 0));
    if (wOf(way) === 0) return add(light, mul(throughput, skyMet(stage.sky, ray.direction, scattered.density)));
    light = add(light, mul(throughput, glowMet(stage, surface, from, facing, scattered.density)));
    if (mayBeCutAway(stage, surface.instance, surface.face)) {
      const open = xOf(transmittance(stage, surface, ray.origin, ray.direction, FAR, Passes.Cutaway, thread));
      light = along(light, mul(throughput, skyMet(stage.sky, ray.direction, scattered.density)), open);
      if (open === 1) break;
      throughput = scale(throughput, <f32>1 - open);
    }
    // The ray after the last bounce only completes that bounce's direct light, which may come through panes.
    const isPastLast = bounce > stage.bounces;
    if (isPastLast && !(surface.material.traits & Trait.Pane)) break;
    // Past the first bounce, a pixel's paths are too far apart for evenly spread numbers to lessen their noise.
    const forLights = bounce === 1 ? sobol(sample, ~key) : noise(sample, ~key);
    const random = noise(sample, key);
    if (!isPastLast) light = add(light, mul(throughput, directLight(stage, surface, false, forLights, thread)));
    if (!scatter(surface, random, scattered) || (isPastLast && !scattered.passesThrough)) break;
    bounce += i32(usesBounce(surface, scattered));
    throughput = roulette(mul(throughput, scattered.weight), FAINT, wOf(random));
    goOn(stage, ray, ray, wOf(way), scattered, thread);
  }
  return light;
}
