import { clearGuides, noteSurface } from '../denoise/guides';
import { hash, noise, sobol } from '../maths/random';
import { FAR, least } from '../maths/scalar';
import { add, along, largest, mul, scale, splat, Vec, withW, wOf, xOf, zero, zOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { trace } from '../trace/traverse';
import { directLight, facingOf, glowMet, skyMet } from './direct';
import { beyondScene, filtered, Sight } from './escape';
import { isScattering, mayShowImage, scatter, scatterRoughly, scatterSharply, startOf } from './scatter';
import { tunnelFade } from './shade';
import { MOST_LAYERS } from './shadow';
import { pointBelow, readSurface } from './surface';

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

/**
 * Reads the surface in `thread.hit` or, if the ray slips through that by chance, the first that stops it. The ray has
 * come `travelled` to its origin. Gives how far it has come now, or 0 if nothing stops it.
 */
function land(stage: Stage, origin: Vec, direction: Vec, travelled: f32, sample: i32, key: u32, thread: Thread): f32 {
  const hit = thread.hit;
  const surface = thread.surface;
  for (let layer = 1; hit.face; layer++) {
    travelled += hit.distance;
    const width = (stage.camera.pixelSize + travelled * stage.camera.pixelAngle) * RAY_WIDTH;
    readSurface(surface, hit, origin, direction, width);
    if (surface.opacity === 1 || layer > MOST_LAYERS || xOf(sobol(sample, key + layer)) < surface.opacity)
      return travelled;
    origin = pointBelow(surface);
    trace(stage.root, origin, direction, FAR, false, hit, thread.stack);
  }
  return 0;
}

/**
 * Traces one sample, whose first hit is in `thread.hit`; `key` names its pixel. Its light comes in two parts. What the
 * eye sees of glowing surfaces and the background goes to `thread.guides.seen`, with the coverage. What rough surfaces
 * scatter is returned.
 */
export function tracePath(
  stage: Stage,
  origin: Vec,
  direction: Vec,
  sample: i32,
  key: u32,
  goal: Goal,
  thread: Thread,
): Vec {
  const surface = thread.surface;
  const onward = thread.onward;
  const guides = thread.guides;
  let light = zero();
  let throughput = withW(splat(1), 0);
  let travelled: f32 = 0;
  let sight = <Sight>Sight.Direct;
  clearGuides(guides);

  for (let bounce = 0; ; bounce++) {
    key = hash(key + 1);
    travelled = land(stage, origin, direction, travelled, sample, key, thread);
    if (travelled === 0) break;
    guides.seen = add(guides.seen, mul(throughput, surface.emission));
    if (bounce > stage.bounces) return light;
    if (goal !== Goal.Light) noteSurface(guides, surface, throughput, travelled);
    if (goal === Goal.Guides && !mayShowImage(surface)) return light;

    // `wander` overwrites the surface, so the way on is worked out first.
    const random = sobol(sample, key);
    const goesOn = scatterSharply(surface, zOf(random), LEAST_GLINT, onward);
    const kept = surface.glass > 0 ? <f32>1 : tunnelFade(bounce, stage.bounces);
    origin = startOf(surface, onward);
    if (goal !== Goal.Guides) {
      light = add(light, mul(throughput, directLight(stage, surface, true, sobol(sample, ~key), thread)));
      if (isScattering(surface) && scatterRoughly(surface, random, thread.scattered)) {
        const carried = roulette(mul(throughput, thread.scattered.weight), FAINT_FIRST_BOUNCE, wOf(random));
        light = add(light, wander(stage, carried, travelled, bounce + 1, sample, key, thread));
      }
    }
    if (!goesOn) return light;

    direction = onward.direction;
    throughput = mul(throughput, onward.weight);
    sight = onward.passesThrough && sight !== Sight.InMirror ? Sight.ThroughGlass : Sight.InMirror;
    // Between facing mirrors the last images fade into the background, as in `classic`.
    if (kept < 1)
      guides.seen = along(guides.seen, mul(throughput, beyondScene(stage, origin, direction, sight)), <f32>1 - kept);
    throughput = roulette(scale(throughput, kept), FAINT_IN_IMAGE, wOf(random));
    if (largest(throughput) === 0) return light;
    trace(stage.root, origin, direction, FAR, false, thread.hit, thread.stack);
  }
  guides.seen = add(guides.seen, filtered(beyondScene(stage, origin, direction, sight), throughput));
  return light;
}

/** The light that comes to `thread.surface` along `thread.scattered`, by any number of bounces, times `throughput`. */
function wander(
  stage: Stage,
  throughput: Vec,
  travelled: f32,
  bounce: i32,
  sample: i32,
  key: u32,
  thread: Thread,
): Vec {
  const surface = thread.surface;
  const scattered = thread.scattered;
  let light = zero();
  for (; largest(throughput) > 0; bounce++) {
    const from = surface.position;
    const facing = facingOf(surface);
    const origin = startOf(surface, scattered);
    key = hash(key - 1);
    trace(stage.root, origin, scattered.direction, FAR, false, thread.hit, thread.stack);
    travelled = land(stage, origin, scattered.direction, travelled, sample, key, thread);
    if (travelled === 0) return add(light, mul(throughput, skyMet(stage.sky, scattered.direction, scattered.density)));
    light = add(light, mul(throughput, glowMet(stage, surface, from, facing, scattered.density)));
    // The ray after the last bounce only completes that bounce's direct light.
    if (bounce > stage.bounces) break;
    // Past the first bounce, a pixel's paths are too far apart for evenly spread numbers to lessen their noise.
    const forLights = bounce === 1 ? sobol(sample, ~key) : noise(sample, ~key);
    const random = noise(sample, key);
    light = add(light, mul(throughput, directLight(stage, surface, false, forLights, thread)));
    if (!scatter(surface, random, scattered)) break;
    throughput = roulette(mul(throughput, scattered.weight), FAINT, wOf(random));
  }
  return light;
}
