import { FAR, smoothstep } from '../maths/scalar';
import { add, along, largest, mix, mul, reflect, scale, splat, Vec, withW, zero } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { trace } from '../trace/traverse';
import { beyondScene, filtered, Sight } from './escape';
import { glassReflectance, refract } from './glass';
import { lampLight } from './lamp';
import { openSky } from './occlusion';
import { diffuseAlbedo, glossAlbedo } from './reflection';
import { MOST_LAYERS } from './shadow';
import { skyLight } from './sky';
import { pointAbove, pointBelow, readSurface, Surface, tiltToward } from './surface';

// `classic` mode: direct light, with rays followed through mirrors and glass (Whitted, 1980).

/** A ray that could change its pixel by less than this share isn't traced. */
const LEAST_WEIGHT: f32 = 0.001;
/** Occlusion seen in glass or a mirror can't be blurred on the film, so each sample there takes at least this many rays. */
const LEAST_SKY_RAYS: f32 = 10;

/**
 * The premultiplied colour and coverage of `thread.surface`. `weight` is its share of the pixel, `width` the ray's
 * width there, and `bounce` and `layer` count the reflections and the see-through surfaces on the way to it.
 */
export function shade(
  stage: Stage,
  sight: Sight,
  weight: f32,
  width: f32,
  bounce: i32,
  layer: i32,
  thread: Thread,
): Vec {
  const surface = thread.surface;
  // The less a surface counts in its pixel, the less its noise shows.
  const rays = <i32>(<f32>thread.patternRays * weight * 0.999) + 1;
  let color = add(surface.emission, lampLight(stage, surface, thread.dither, rays, thread));

  // A polished gloss shows the scene, as a mirror does; a rough one shows the sky, blurred.
  const direction = scale(surface.toEye, -1);
  const gloss = surface.glossGrazing > 0 ? glossAlbedo(surface) : zero();
  const polish = surface.roughness < 0.35 ? <f32>1 - smoothstep(0.08, 0.35, surface.roughness) : <f32>0;
  const skyRays = bounce ? max(rays, <i32>(LEAST_SKY_RAYS * weight)) : rays;
  if (!stage.sky.isDark)
    color = add(color, reflectedSky(stage, surface, scale(gloss, <f32>1 - polish), skyRays, thread));
  color = withW(color, 1);
  if (surface.mirror + surface.glass + polish * surface.glossGrazing === 0 && surface.opacity === 1) return color;

  // The rays below overwrite the surface, so all that they need of it is read first.
  const glassGlint = surface.glass > 0 ? surface.glass * glassReflectance(surface, surface.normal) : <f32>0;
  const reflectance = along(splat(surface.mirror + glassGlint), gloss, polish);
  const transparency = scale(surface.color, surface.glass - glassGlint);
  const reflected = tiltToward(reflect(direction, surface.normal), surface.flatNormal);
  const refracted =
    surface.glass > 0 ? tiltToward(refract(surface, surface.normal), scale(surface.flatNormal, -1)) : direction;
  const above = pointAbove(surface);
  const below = pointBelow(surface);
  const opacity = surface.opacity;
  const isInsideGlass = surface.glass > 0 && !surface.isFront;

  const reflectedWeight = weight * opacity * largest(reflectance);
  if (reflectedWeight > 0) {
    let kept = isInsideGlass ? f32(bounce < stage.bounces) : tunnelFade(bounce, stage.bounces);
    if (reflectedWeight < LEAST_WEIGHT) kept = 0;
    let seen = kept < 1 ? beyondScene(stage, above, reflected, Sight.InMirror) : zero();
    if (kept > 0)
      seen = mix(
        seen,
        follow(stage, above, reflected, Sight.InMirror, reflectedWeight * kept, width, bounce + 1, layer, thread),
        kept,
      );
    color = add(color, withW(mul(seen, reflectance), 0));
  }
  const refractedWeight = weight * opacity * largest(transparency);
  if (refractedWeight > 0) {
    const onward = sight === Sight.InMirror ? sight : Sight.ThroughGlass;
    const goesOn = refractedWeight >= LEAST_WEIGHT && bounce < stage.bounces;
    const seen = goesOn
      ? follow(stage, below, refracted, onward, refractedWeight, width, bounce + 1, layer, thread)
      : beyondScene(stage, below, refracted, onward);
    color = add(color, filtered(seen, transparency));
  }
  const hiddenWeight = weight * (<f32>1 - opacity);
  if (hiddenWeight < LEAST_WEIGHT || layer === MOST_LAYERS) return color;
  return mix(follow(stage, below, direction, sight, hiddenWeight, width, bounce, layer + 1, thread), color, opacity);
}

function follow(
  stage: Stage,
  origin: Vec,
  direction: Vec,
  sight: Sight,
  weight: f32,
  width: f32,
  bounce: i32,
  layer: i32,
  thread: Thread,
): Vec {
  const hit = thread.hit;
  if (!trace(stage.root, origin, direction, FAR, false, hit, thread.stack))
    return beyondScene(stage, origin, direction, sight);
  thread.openness = -1;
  const widthThere = width + hit.distance * stage.camera.pixelAngle;
  readSurface(thread.surface, hit, origin, direction, widthThere);
  return shade(stage, sight, weight, widthThere, bounce, layer, thread);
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

/** The light of the sky that a surface sends to the eye, by its diffuse lobe and by a rough `gloss`. */
function reflectedSky(stage: Stage, surface: Surface, gloss: Vec, rays: i32, thread: Thread): Vec {
  let light = zero();
  if (largest(surface.diffuse) > 0) light = mul(diffuseAlbedo(surface), skyLight(stage.sky, surface.normal, 1));
  if (largest(gloss) > 0) {
    const reflected = reflect(scale(surface.toEye, -1), surface.normal);
    light = add(light, mul(gloss, skyLight(stage.sky, reflected, surface.roughness)));
  }
  if (stage.occlusionReach === 0 || largest(light) === 0) return scale(light, surface.openness);
  const openness = thread.openness < 0 ? openSky(stage, surface, thread.dither, rays, thread) : thread.openness;
  return scale(light, surface.openness * openness);
}
