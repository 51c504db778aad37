import { SceneError } from '../check/check.js';
import { toDegrees } from '../maths/vector.js';
import { type ViewName, viewsIn } from './schema/drawing.js';
import type { CheckedSetup } from './schema/scene.js';
import type { CheckedView } from './schema/view-options.js';

const angles: Record<ViewName, { azimuth: number; elevation: number }> = {
  front: { azimuth: 0, elevation: 0 },
  back: { azimuth: 180, elevation: 0 },
  left: { azimuth: -90, elevation: 0 },
  right: { azimuth: 90, elevation: 0 },
  top: { azimuth: 0, elevation: 90 },
  bottom: { azimuth: 0, elevation: -90 },
  // Along a cube's diagonal, which shortens all three axes alike.
  iso: { azimuth: 45, elevation: toDegrees(Math.atan(Math.SQRT1_2)) },
};

/**
 * The camera of the first named view, if there is one, for which it also changes the defaults in `view`. An option that
 * aims the camera in another way overrides a scene's views, and clashes with those in `given`.
 */
export function takeNamedView(view: CheckedView, given: CheckedView, setup: CheckedSetup): CheckedSetup['camera'] {
  if (view.view === undefined) return undefined;
  const rival = (['azimuth', 'elevation', 'fov', 'orthographic'] as const).find(
    (key) => given[key] !== undefined && given[key] !== true,
  );
  if (rival) {
    if (given.view !== undefined) throw new SceneError([], `give "view" or "${rival}", but not both.`);
    view.view = undefined;
    return undefined;
  }
  // Seen square on, a shadow looks like a feature of the part.
  view.ground = given.ground ?? false;
  if (!setup.lights) view.shadows ??= false;
  return { ...angles[viewsIn(view.view)[0]], orthographic: true };
}
