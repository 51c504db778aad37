import { environmentRadiance, mapRadiance, uniformRadiance } from '../lights/environment';
import { exists } from '../maths/memory';
import { along, minComponent, mul, scale, splat, sub, Vec, withW, wOf, zero } from '../maths/vector';
import { Backdrop, Scene } from './scene';
import { Sight } from './scratch';
import { caughtShadow } from './shadow-catcher';

/** The miss shader: premultiplied colour, and coverage. */
export function shadeMiss(scene: Scene, origin: Vec, direction: Vec, sight: Sight): Vec {
  const backdrop = scene.backdrop;
  if (sight === Sight.InMirror) {
    const showsEnvironment = exists(scene.environment.levels) || backdrop === Backdrop.Transparent;
    return withW(showsEnvironment ? environmentRadiance(scene.environment, direction, 0) : scene.background, 1);
  }
  const shadow = exists(scene.catcher) ? caughtShadow(scene, origin, direction) : <f32>0;
  if (backdrop === Backdrop.Environment)
    return withW(
      scale(
        exists(scene.environment.levels)
          ? mapRadiance(scene.environment, direction, 0)
          : uniformRadiance(scene.environment, direction, 1),
        <f32>1 - shadow,
      ),
      1,
    );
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
