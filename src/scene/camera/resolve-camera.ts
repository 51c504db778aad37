import { vec3 } from 'gl-matrix';
import { SceneError } from '../../check/check.js';
import { length, minus, origin, plus, times, toRadians } from '../../maths/vector.js';
import { type Instant, start } from '../animation/instant.js';
import { isTrack, numberAt, vectorAt } from '../animation/tracks.js';
import { Followed } from '../framing/followed.js';
import { enclose, turntableMatrix } from '../framing/measure-scene.js';
import { findRoom, shareInside } from '../framing/room.js';
import type { SceneObject } from '../object.js';
import type { Plan } from '../plan.js';
import { aimProblem } from '../schema/values.js';
import type { Instance, ResolvedCamera, Vector } from '../snapshot.js';
import type { Framing } from '../view-options.js';
import { defaultAngles } from './default-angles.js';
import {
  type CameraPose,
  type FitRequest,
  fitHalfHeight,
  fitOrthographic,
  fitPerspective,
  positionOf,
} from './fit-camera.js';
import { type Angles, SphericalFrame } from './spherical-frame.js';

/** A followed object takes up only this much of what it could, since its surroundings are what show that it moves. */
const FOLLOWED_SHARE = 0.5;

interface AimContext {
  objects: readonly SceneObject[];
  /** Called only if something that was left out has to be fitted. */
  measure(): Framing;
}

interface CameraContext extends AimContext {
  /** The picture's width over its height. */
  aspect: number;
  instances: readonly Instance[];
}

/** The camera at an instant. */
export function resolveCamera(plan: Plan, instant: Instant, context: CameraContext): ResolvedCamera {
  const { aspect, instances, measure } = context;
  const { camera, view } = plan;
  const { sphere, pivot, given, own } = aimOf(plan, instant, context);
  const problem = aimProblem(given, pivot);
  if (problem) {
    const isFollowing = camera.follow !== undefined;
    const what = isFollowing ? 'the object that it follows' : 'the objects';
    const note = camera.target ? '' : ` With no "target", it looks at the middle of ${what}.`;
    const moment =
      isFollowing || isTrack(camera.position) || isTrack(camera.target) ? `at frame ${view.frame ?? 0}, ` : '';
    throw new SceneError(['camera'], moment + problem + note);
  }
  const { azimuth = own.azimuth, elevation = own.elevation, orbit } = view;
  const fitRequest = (): FitRequest => {
    // The outline for a circling camera is round, so one fit serves every azimuth and the picture doesn't pulse.
    const first = given ? aimOf(plan, start, context).own : anglesAt(plan, start);
    const orientation = sphere.lookFrom({ azimuth: view.azimuth ?? first.azimuth, elevation });
    return { ...fitTarget(plan, measure(), pivot), orientation, aspect };
  };
  const orthographic = Boolean(camera.orthographic);
  const fov = camera.fov ?? (given || measure().room ? 40 : 30);
  const halfHeight =
    camera.orthographic === true
      ? fitHalfHeight(fitRequest())
      : (camera.orthographic
          ? numberAt(camera.orthographic, instant) / 2
          : Math.tan(toRadians(numberAt(fov, instant)) / 2)) * Math.max(1, (camera.aspect ?? 0) / aspect);
  const pose: CameraPose = given
    ? { across: 0, above: 0, distance: length(minus(given, pivot)), halfHeight }
    : (orthographic ? fitOrthographic : fitPerspective)(fitRequest(), halfHeight);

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
    const height = (2 * pose.halfHeight * (orthographic ? 1 : pose.distance)) / numberAt(camera.zoom ?? 1, instant);
    const slide = plus(times(orientation.right, view.pan.right ?? 0), orientation.up, view.pan.up ?? 0);
    const inRoom = shareInside(findRoom(instances), position, plus(position, slide, height));
    position = plus(position, slide, height * inRoom);
  }

  return {
    position,
    ...orientation,
    orthographic,
    halfHeight: (pose.halfHeight * widening) / (numberAt(camera.zoom ?? 1, instant) * (view.zoom ?? 1)),
    aperture: numberAt(camera.aperture ?? 0, instant),
    focusDistance: numberAt(camera.focusDistance ?? pose.distance * share, instant),
  };
}

/** What the scene's camera looks at, its position if that is given, and its own angles, before any option swings it. */
export function aimOf(plan: Plan, instant: Instant, context: AimContext) {
  const { camera } = plan;
  const sphere = new SphericalFrame(vectorAt(camera.up ?? plan.up, instant));
  const pivot = targetOf(plan, instant, context);
  const given = camera.position && vectorAt(camera.position, instant);
  return { sphere, pivot, given, own: given ? sphere.anglesOf(minus(given, pivot)) : anglesAt(plan, instant) };
}

function targetOf({ camera, view, up }: Plan, instant: Instant, { objects, measure }: AimContext): Vector {
  if (camera.target) return vectorAt(camera.target, instant);
  if (camera.follow === undefined) return measure().subject.center;
  const middle = new Followed(objects, camera.follow).middleAt(instant);
  if (!view.turntable) return middle;
  return vec3.transformMat4([0, 0, 0], middle, turntableMatrix(measure().pivot, up, instant.t)) as [
    number,
    number,
    number,
  ];
}

/** A camera that follows an object is fitted to that alone, and so keeps one distance from it. */
function fitTarget({ camera }: Plan, framing: Framing, pivot: Vector): Omit<FitRequest, 'orientation' | 'aspect'> {
  const isAimed = (camera.position ?? camera.target ?? camera.follow) !== undefined;
  if (camera.follow === undefined || !framing.followed) return { framing, pivot, isAimed };
  const own = enclose(framing.followed.map((offset) => offset / FOLLOWED_SHARE));
  // An orthographic camera still stands clear of the whole scene.
  const { subject } = camera.orthographic ? framing : own;
  return { framing: { ...own, subject, pivot: origin }, pivot: origin, isAimed };
}

function anglesAt(plan: Plan, instant: Instant): Angles {
  const usual = defaultAngles(plan);
  const { azimuth = usual.azimuth, elevation = usual.elevation } = plan.camera;
  return { azimuth: numberAt(azimuth, instant), elevation: numberAt(elevation, instant) };
}
