import { exists } from '../maths/memory';
import { hash, sobol, toUnit } from '../maths/random';
import { FAR, least, square } from '../maths/scalar';
import { add, along, dot, largest, mul, scale, splat, Vec, withW, wOf, xOf, yOf, zero, zOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { trace } from '../trace/traverse';
import { emitterDensity, LightSample, panoramaDensity, sampleEmitter, samplePanoramaLight } from './emitter';
import { beyondScene, filtered, Sight } from './escape';
import { lampLight } from './lamp';
import { nearestTexel } from './panorama';
import { evaluate, isScattering, scatter } from './scatter';
import { MOST_LAYERS, transmittance } from './shadow';
import { evenLight, panoramaCoords, Sky } from './sky';
import { pointAbove, pointBelow, readSurface, Surface } from './surface';

// `path` mode. Glowing triangles and the environment map are found in two ways, by aiming at them and by following
// the surface's own choice, and each way is weighted by how likely it was (Veach's multiple importance sampling).

/** Paths are ended at random, in proportion to what they can still carry, from this bounce on. */
const FIRST_ROULETTE = 2;

function powerHeuristic(density: f32, otherDensity: f32): f32 {
  return <f32>1 / (square(otherDensity / density) + 1);
}

/** The premultiplied colour and coverage of one path, whose first hit is in `thread.hit`. `key` names the pixel. */
export function tracePath(stage: Stage, origin: Vec, direction: Vec, sample: i32, key: u32, thread: Thread): Vec {
  const hit = thread.hit;
  const surface = thread.surface;
  const scattered = thread.scattered;
  let color = withW(zero(), 1);
  let throughput = splat(1);
  let sight = <Sight>Sight.Direct;
  /** Whether the path has met only mirrors and glass, and so still shows an image. */
  let isImage = true;
  /** The density with which the last surface picked this direction, and the distance since. */
  let density: f32 = 0;
  let sinceBounce: f32 = 0;
  let travelled: f32 = 0;
  thread.guideAlbedo = zero();
  thread.guideGeometry = zero();

  for (let bounce = 0, layers = 0; hit.face; trace(stage.root, origin, direction, FAR, false, hit, thread.stack)) {
    sinceBounce += hit.distance;
    travelled += hit.distance;
    readSurface(surface, hit, origin, direction, (stage.camera.pixelSize + travelled * stage.camera.pixelAngle) * 0.25);
    key = hash(key + 1);
    if (surface.opacity < 1 && layers < MOST_LAYERS && toUnit(hash(key ^ hash(sample))) >= surface.opacity) {
      origin = pointBelow(surface);
      layers++;
      continue;
    }

    let light = surface.emission;
    if (density > 0 && exists(stage.emitters) && !surface.material.unlit && largest(light) > 0) {
      const aimed = emitterDensity(
        stage.emitters,
        surface.material,
        sinceBounce,
        dot(surface.flatNormal, surface.toEye),
      );
      light = scale(light, powerHeuristic(density, aimed));
    }
    // The ray after the last bounce only completes that bounce's direct light.
    if (bounce <= stage.bounces) light = add(light, directLight(stage, surface, sample, key, thread));
    color = add(color, withW(mul(throughput, light), 0));
    if (isImage) {
      thread.guideAlbedo = mul(throughput, surface.color);
      thread.guideGeometry = withW(surface.normal, travelled);
    }

    const random = sobol(sample, key);
    if (bounce > stage.bounces || !scatter(surface, random, scattered)) return color;
    throughput = mul(throughput, scattered.weight);
    const survival = bounce < FIRST_ROULETTE ? <f32>1 : least(1, largest(throughput) * 2);
    if (wOf(random) >= survival) return color;
    throughput = scale(throughput, <f32>1 / survival);

    origin = scattered.passesThrough ? pointBelow(surface) : pointAbove(surface);
    direction = scattered.direction;
    density = scattered.density;
    sinceBounce = 0;
    sight = scattered.passesThrough && sight !== Sight.InMirror ? Sight.ThroughGlass : Sight.InMirror;
    isImage = isImage && density === 0;
    bounce++;
  }
  if (isImage) return add(color, filtered(beyondScene(stage, origin, direction, sight), throughput));
  return add(color, withW(mul(throughput, skyAlong(stage.sky, direction, density)), 0));
}

/** The sky's light along a direction that a surface picked with `density`. */
function skyAlong(sky: Sky, direction: Vec, density: f32): Vec {
  const light = evenLight(sky, direction, 0);
  if (!exists(sky.levels)) return light;
  const texel = nearestTexel(sky.levels, panoramaCoords(sky, direction));
  return along(light, mul(sky.color, texel), density > 0 ? powerHeuristic(density, panoramaDensity(sky, texel)) : 1);
}

function directLight(stage: Stage, surface: Surface, sample: i32, key: u32, thread: Thread): Vec {
  const hasPanorama = exists(stage.sky.levels);
  const isRandom = stage.softShadows || hasPanorama || exists(stage.emitters);
  const random = isRandom ? sobol(sample, ~key) : zero();
  let light = stage.lampCount ? lampLight(stage, surface, random, 1, thread) : zero();
  if (!isRandom || !isScattering(surface)) return light;
  const aim = thread.lightSample;
  if (exists(stage.emitters) && sampleEmitter(stage.emitters, pointAbove(surface), xOf(random), yOf(random), aim)) {
    light = add(light, aimedLight(stage, surface, aim, thread));
  }
  if (hasPanorama && samplePanoramaLight(stage.sky, zOf(random), wOf(random), aim)) {
    light = add(light, aimedLight(stage, surface, aim, thread));
  }
  return light;
}

function aimedLight(stage: Stage, surface: Surface, aim: LightSample, thread: Thread): Vec {
  const reflection = evaluate(surface, aim.direction);
  if (!(wOf(reflection) > 0)) return zero();
  const seen = transmittance(stage, pointAbove(surface), aim.direction, aim.distance, false, thread);
  return scale(mul(mul(reflection, aim.light), seen), powerHeuristic(aim.density, wOf(reflection)) / aim.density);
}
