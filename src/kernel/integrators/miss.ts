import { environmentRadiance, mapRadiance, uniformRadiance } from '../lights/environment';
import { exists } from '../maths/memory';
import { smoothstep } from '../maths/scalar';
import { along, minComponent, mix, mul, scale, splat, sub, Vec, withW, wOf, zero } from '../maths/vector';
import { Backdrop, Scene } from './scene';
import { Sight } from './scratch';
import { caughtShadow } from './shadow-catcher';

export function sightOnward(sight: Sight, isTransmitted: bool): Sight {
  return isTransmitted && sight < Sight.InMirror ? Sight.ThroughGlass : Sight.InMirror;
}

/** How much a lobe this rough is a mirror, to show the background and emitters, and not the lights that stand for them. */
export function sharpnessAt(roughness: f32): f32 {
  return <f32>1 - smoothstep(0.08, 0.35, roughness);
}

/** The share of a miss that shows the background, and not the environment's light, after surfaces this rough. */
export function backgroundShare(scene: Scene, sight: Sight, roughness: f32): f32 {
  const hasMap = exists(scene.environment.map);
  if (sight >= Sight.InMirror) return hasMap || scene.backdrop === Backdrop.Transparent ? 0 : sharpnessAt(roughness);
  return scene.backdrop === Backdrop.Environment && roughness > 0 ? 0 : <f32>1 - smoothstep(0.2, 0.7, roughness);
}

/** The miss shader: premultiplied colour, and coverage. `roughness` is that of what the ray has come by. */
export function shadeMiss(scene: Scene, origin: Vec, direction: Vec, sight: Sight, roughness: f32): Vec {
  const share = sight === Sight.Direct ? <f32>1 : backgroundShare(scene, sight, roughness);
  if (share === 1) return background(scene, origin, direction, sight);
  const light = withW(environmentRadiance(scene.environment, direction, roughness), 1);
  return share > 0 ? mix(light, background(scene, origin, direction, sight), share) : light;
}

export function background(scene: Scene, origin: Vec, direction: Vec, sight: Sight): Vec {
  if (sight >= Sight.InMirror) return withW(scene.background, 1);
  const backdrop = scene.backdrop;
  const shadow = exists(scene.catcher) ? caughtShadow(scene, origin, direction) : <f32>0;
  if (backdrop === Backdrop.Environment) {
    const light = exists(scene.environment.map)
      ? mapRadiance(scene.environment, direction, 0)
      : uniformRadiance(scene.environment, direction, 1);
    return withW(scale(light, <f32>1 - shadow), 1);
  }
  if (backdrop === Backdrop.Color && sight === Sight.ThroughGlass)
    return withW(scale(scene.background, <f32>1 - shadow), 1);
  // A plain background goes under the picture after tone mapping, so that it shows exactly as given.
  return withW(zero(), shadow);
}

/**
 * What is seen through a filter, with coverage less 1 in the fourth lane. Alpha has no colour, so over a transparent
 * background the filter's tint is painted as it would look over white.
 */
export function filtered(seen: Vec, filter: Vec): Vec {
  const gap = <f32>1 - wOf(seen);
  const clear = minComponent(filter);
  return withW(along(mul(seen, filter), sub(filter, splat(clear)), gap), -clear * gap);
}
