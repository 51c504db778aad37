import { exists } from '../maths/memory';
import { along, mul, scale, smallest, splat, sub, Vec, withW, wOf, zero } from '../maths/vector';
import { Backdrop, Stage } from '../stage';
import { groundShadow } from './ground';
import { evenLight, panoramaLight, skyLight } from './sky';

/** How the eye comes to look along a ray. */
export enum Sight {
  Direct,
  ThroughGlass,
  InMirror,
}

/** What a ray sees when it hits nothing: premultiplied colour, and coverage. */
export function beyondScene(stage: Stage, origin: Vec, direction: Vec, sight: Sight): Vec {
  const backdrop = stage.backdrop;
  if (sight === Sight.InMirror) {
    const showsSky = exists(stage.sky.levels) || backdrop === Backdrop.Transparent;
    return withW(showsSky ? skyLight(stage.sky, direction, 0) : stage.background, 1);
  }
  const shadow = exists(stage.ground) ? groundShadow(stage, origin, direction) : <f32>0;
  if (backdrop === Backdrop.Environment)
    return withW(
      scale(
        exists(stage.sky.levels) ? panoramaLight(stage.sky, direction, 0) : evenLight(stage.sky, direction, 1),
        <f32>1 - shadow,
      ),
      1,
    );
  if (backdrop === Backdrop.Color && sight === Sight.ThroughGlass)
    return withW(scale(stage.background, <f32>1 - shadow), 1);
  // A plain background goes under the picture after tone mapping, so that it shows exactly as given.
  return withW(zero(), shadow);
}

/**
 * What is seen through a filter, with coverage less 1 in the fourth lane. Alpha has no colour, so over a transparent
 * background the filter's tint is painted as it would look over white.
 */
export function filtered(seen: Vec, filter: Vec): Vec {
  const gap = <f32>1 - wOf(seen);
  const clear = smallest(filter);
  return withW(along(mul(seen, filter), sub(filter, splat(clear)), gap), -clear * gap);
}
