import { clearGuides, noteSurface } from '../denoise/guides';
import { hash, sobol } from '../maths/random';
import { FAR, least } from '../maths/scalar';
import { add, along, largest, mul, scale, splat, Vec, withW, wOf, xOf, zero } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { trace } from '../trace/traverse';
import { directLight, facingOf, glowMet, skyMet } from './direct';
import { beyondScene, filtered, Sight } from './escape';
import { scatter } from './scatter';
import { tunnelFade } from './shade';
import { MOST_LAYERS } from './shadow';
import { pointAbove, pointBelow, readSurface } from './surface';

// `path` mode: follows light backward from the eye, one random bounce at a time (Kajiya, 1986).

/** How much of a path is wanted. */
export enum Goal {
  Light,
  LightAndGuides,
  /** The path ends where it stops showing an image, and takes no light samples. */
  Guides,
}

/** A path that carries less than this may be ended at random, and counts for more if it goes on: Russian roulette. */
const FAINT: f32 = 0.25;
/** Textures are averaged over this share of a pixel; the samples do the rest. */
const RAY_WIDTH: f32 = 0.25;

/**
 * Traces one path, whose first hit is in `thread.hit`; `key` names its pixel. Its light comes in two parts. What the
 * eye sees of glowing surfaces and the background, directly or in mirrors and glass, goes to `thread.guides.seen` with
 * the coverage. What rough surfaces scatter is returned.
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
  const hit = thread.hit;
  const surface = thread.surface;
  const scattered = thread.scattered;
  const guides = thread.guides;
  let light = zero();
  let throughput = withW(splat(1), 0);
  let travelled: f32 = 0;
  let sight = <Sight>Sight.Direct;
  /** Whether the path has met only mirrors and glass. */
  let isImage: bool = true;
  // Where the last bounce was, and the density with which it picked this direction.
  let from = origin;
  let facing = zero();
  let density: f32 = 0;
  clearGuides(guides);

  for (let bounce = 0, layers = 0; hit.face; trace(stage.root, origin, direction, FAR, false, hit, thread.stack)) {
    travelled += hit.distance;
    readSurface(
      surface,
      hit,
      origin,
      direction,
      (stage.camera.pixelSize + travelled * stage.camera.pixelAngle) * RAY_WIDTH,
    );
    key = hash(key + 1);
    if (surface.opacity < 1 && layers < MOST_LAYERS && xOf(sobol(sample, key + 1)) >= surface.opacity) {
      origin = pointBelow(surface);
      layers++;
      continue;
    }

    if (isImage) guides.seen = add(guides.seen, mul(throughput, surface.emission));
    else light = add(light, mul(throughput, glowMet(stage, surface, from, facing, density)));
    // The ray after the last bounce only completes that bounce's direct light.
    if (bounce > stage.bounces) return light;
    if (isImage && goal !== Goal.Light && !noteSurface(guides, surface, throughput, travelled) && goal === Goal.Guides)
      return light;
    if (goal !== Goal.Guides)
      light = add(light, mul(throughput, directLight(stage, surface, isImage, sample, ~key, thread)));

    const random = sobol(sample, key);
    if (!scatter(surface, random, scattered)) return light;
    isImage = isImage && scattered.isSharp;
    if (!isImage && goal === Goal.Guides) return light;
    throughput = withW(mul(throughput, scattered.weight), 0);
    origin = scattered.passesThrough ? pointBelow(surface) : pointAbove(surface);
    direction = scattered.direction;
    density = scattered.density;
    from = surface.position;
    facing = facingOf(surface);
    sight = scattered.passesThrough && sight !== Sight.InMirror ? Sight.ThroughGlass : Sight.InMirror;

    // Between facing mirrors the last images fade into the background, as in `classic`.
    const kept = isImage && surface.glass === 0 ? tunnelFade(bounce, stage.bounces) : <f32>1;
    if (kept < 1) {
      const background = mul(throughput, beyondScene(stage, origin, direction, Sight.InMirror));
      guides.seen = along(guides.seen, background, <f32>1 - kept);
      throughput = scale(throughput, kept);
    }
    const survival = least(1, largest(throughput) / (isImage || bounce === 0 ? FAINT * 0.1 : FAINT));
    if (wOf(random) >= survival) return light;
    throughput = scale(throughput, <f32>1 / survival);
    bounce++;
  }
  if (!isImage) return add(light, mul(throughput, skyMet(stage.sky, direction, density)));
  guides.seen = add(guides.seen, filtered(beyondScene(stage, origin, direction, sight), throughput));
  return light;
}
