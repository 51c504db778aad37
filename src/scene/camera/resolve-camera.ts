import { SceneError } from '../../check/check.js';
import { length, minus, plus, times, toRadians } from '../../maths/vector.js';
import { isTrack, numberAt, vectorAt } from '../animation/tracks.js';
import { findRoom, shareInside } from '../framing/room.js';
import type { Plan } from '../plan.js';
import { aimProblem } from '../schema/values.js';
import type { Instance, ResolvedCamera } from '../snapshot.js';
import type { Framing } from '../view-options.js';
import { type CameraPose, fitOrthographic, fitPerspective, positionOf } from './fit-camera.js';
import { type Angles, SphericalFrame } from './spherical-frame.js';

const threeQuarterView: Angles = { azimuth: 35, elevation: 25 };

interface CameraContext {
  /** The picture's width over its height. */
  aspect: number;
  instances: readonly Instance[];
  /** Called only if something that was left out has to be fitted. */
  measure(): Framing;
}

/** The camera at time t. */
export function resolveCamera(plan: Plan, t: number, { aspect, instances, measure }: CameraContext): ResolvedCamera {
  const { camera, view } = plan;
  const { sphere, pivot, given, own } = aimOf(plan, t, measure);
  const problem = aimProblem(given, pivot);
  if (problem) {
    const note = camera.target ? '' : ' With no "target", it looks at the middle of the objects.';
    const moment = isTrack(camera.position) || isTrack(camera.target) ? `at frame ${view.frame ?? 0}, ` : '';
    throw new SceneError(['camera'], moment + problem + note);
  }
  const orthographic = camera.orthographic !== undefined;
  const fov = camera.fov ?? (given || measure().room ? 40 : 30);
  const halfHeight =
    (camera.orthographic ? numberAt(camera.orthographic, t) / 2 : Math.tan(toRadians(numberAt(fov, t)) / 2)) *
    Math.max(1, (camera.aspect ?? 0) / aspect);

  const { azimuth = own.azimuth, elevation = own.elevation, orbit } = view;
  let pose: CameraPose;
  if (given) pose = { across: 0, above: 0, distance: length(minus(given, pivot)), halfHeight };
  else {
    // The outline for a circling camera is round, so one fit serves every azimuth and the picture doesn't pulse.
    const orientation = sphere.lookFrom({ azimuth: view.azimuth ?? anglesAt(plan, 0).azimuth, elevation });
    const request = { framing: measure(), orientation, pivot, isAimed: camera.target !== undefined, aspect };
    pose = (orthographic ? fitOrthographic : fitPerspective)(request, halfHeight);
  }

  const angles = {
    azimuth: azimuth + (orbit?.azimuth ?? 0),
    elevation: Math.max(-90, Math.min(90, elevation + (orbit?.elevation ?? 0))),
  };
  const orientation = sphere.lookFrom(angles);
  const staysPut = given && angles.azimuth === own.azimuth && angles.elevation === own.elevation;
  let position = staysPut ? given : positionOf(pose, pivot, orientation);

  // A camera that was in the room stays in it as it swings round, and widens its view to make up for coming closer.
  const room = staysPut ? undefined : findRoom(instances);
  const share = given && shareInside(room, pivot, given) < 1 ? 1 : shareInside(room, pivot, position);
  if (share < 1) position = plus(pivot, minus(position, pivot), share);
  const widening = orthographic ? 1 : 1 / Math.max(share, 0.4);
  if (view.pan) {
    const height = (2 * pose.halfHeight * (orthographic ? 1 : pose.distance)) / numberAt(camera.zoom ?? 1, t);
    const slide = plus(times(orientation.right, view.pan.right ?? 0), orientation.up, view.pan.up ?? 0);
    position = plus(
      position,
      slide,
      height * shareInside(findRoom(instances), position, plus(position, slide, height)),
    );
  }

  return {
    position,
    ...orientation,
    orthographic,
    halfHeight: (pose.halfHeight * widening) / (numberAt(camera.zoom ?? 1, t) * (view.zoom ?? 1)),
    aperture: numberAt(camera.aperture ?? 0, t),
    focusDistance: numberAt(camera.focusDistance ?? pose.distance * share, t),
  };
}

/** What the scene's camera looks at, its position if that is given, and its own angles, before any option swings it. */
export function aimOf(plan: Plan, t: number, measure: CameraContext['measure']) {
  const { camera } = plan;
  const sphere = new SphericalFrame(vectorAt(camera.up ?? plan.up, t));
  const pivot = camera.target ? vectorAt(camera.target, t) : measure().subject.center;
  const given = camera.position && vectorAt(camera.position, t);
  return { sphere, pivot, given, own: given ? sphere.anglesOf(minus(given, pivot)) : anglesAt(plan, t) };
}

function anglesAt({ camera }: Plan, t: number): Angles {
  const { azimuth = threeQuarterView.azimuth, elevation = threeQuarterView.elevation } = camera;
  return { azimuth: numberAt(azimuth, t), elevation: numberAt(elevation, t) };
}
