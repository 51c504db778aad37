import { mat4 } from 'gl-matrix';
import { SceneError } from '../check/check.js';
import { checkLimit } from '../limits.js';
import { dot, minus, plus } from '../maths/vector.js';
import { atOnce, endsBatch, type Steps } from '../slices.js';
import { type Instant, start } from './animation/instant.js';
import { findMotion } from './animation/motion.js';
import { depthsOf, toViewSpace } from './camera/fit-camera.js';
import { openRoom } from './camera/open-room.js';
import { resolveCamera } from './camera/resolve-camera.js';
import { isBlank, recordBlankFile, refuseBlank, warnOfSpecks } from './framing/diagnostics.js';
import { Followed } from './framing/followed.js';
import { isFitted, measure, measureScene, turntableMatrix } from './framing/measure-scene.js';
import { findRoom } from './framing/room.js';
import { findSubject } from './framing/subject.js';
import { instancesAt } from './instances.js';
import { resolveLight, withEnvironment } from './lights/resolve-light.js';
import { studioLights } from './lights/studio.js';
import { framesInDuration, makePlan, type Plan } from './plan.js';
import type { Scene } from './scene.js';
import { pixelsProblem } from './schema/settings.js';
import type { Instance, ResolvedCamera, ResolvedSettings, Snapshot, Vector } from './snapshot.js';
import { citingSource } from './source.js';
import type { Framing, ViewOptions } from './view-options.js';

export type { ViewOptions };

export interface Timeline {
  /** 1 for a still. */
  frames: number;
  fps: number;
  loop: boolean;
}

/**
 * How long a scene's animation runs.
 *
 * @example
 * const { frames, fps } = timeline(scene, { turntable: true });
 */
export function timeline(scene: Scene, options: ViewOptions = {}): Timeline {
  return timelineOf(scene, options, makePlan(scene, options));
}

function timelineOf(scene: Scene, options: ViewOptions, plan: Plan): Timeline {
  const hasLength = scene.animation?.frames !== undefined || plan.view.turntable || options.onFrame || plan.moves();
  return { frames: framesInDuration(plan.view) ?? (hasLength ? plan.frames : 1), fps: plan.fps, loop: plan.loop };
}

/** The framing to pass to each of many frames. A scene that leaves nothing to be fitted needs none, and starts sooner. */
export function steadyFraming(scene: Scene, options: ViewOptions): Framing | undefined {
  if (options.framing) return options.framing;
  return fitsSomething(makePlan(scene, options)) ? measureScene(scene, options) : undefined;
}

const fitsSomething = (plan: Plan) =>
  isFitted(plan) || plan.view.turntable || plan.view.section || needsSubject(plan) || fitsDepth(plan);
const needsSubject = ({ lights, view }: Plan) => !lights || view.occlusion || view.ground;
const fitsDepth = ({ view }: Plan) => view.mode === 'depth' && !view.depthRange;

/** The meshes that a scene places at a frame, each with its matrix and materials. */
export function placeInstances(scene: Scene, options: ViewOptions = {}): Instance[] {
  return atOnce(placeObjects(scene, options)).instances;
}

/** Whether a picture could fairly show nothing: it is aimed, or one of many, or too small to be sure of a hit. */
export function mayBeBlank(scene: Scene, options: ViewOptions, { instances, settings }: Snapshot, plan: Plan): boolean {
  const { position, target, follow, zoom = options.zoom } = scene.camera;
  if (position ?? target ?? follow ?? zoom ?? options.orbit ?? options.framing) return true;
  return settings.width * settings.height < 256 || isBlank(instances) || timelineOf(scene, options, plan).frames > 1;
}

/** For readers: checks that a file's objects can be placed and followed, and notes any specks, or that nothing can be seen. */
export function reviewFile(scene: Scene, name: string): void {
  const { plan, instances } = atOnce(placeObjects(scene, {}));
  if (plan.camera.follow !== undefined) new Followed(scene.objects, plan.camera.follow);
  if (isFitted(plan)) warnOfSpecks(scene, atOnce(findSubject(scene.objects, instances)).speckTriangles, name);
  if (isBlank(instances) && !plan.moves()) recordBlankFile(scene, name);
}

/** Works out all that the renderer needs for one frame. Later changes to the scene's fields don't affect it. */
export function takeSnapshot(scene: Scene, options: ViewOptions = {}): Snapshot {
  return snapshotOf(scene, atOnce(placeObjects(scene, options)));
}

/** The part of `takeSnapshot` whose time grows with the objects. */
export function* placeAndMeasure(scene: Scene, options: ViewOptions): Steps<Placed> {
  const placed = yield* placeObjects(scene, options);
  if (fitsSomething(placed.plan)) yield* placed.measureOnce();
  return placed;
}

/** The rest of it. */
export function snapshotOf(scene: Scene, { plan, instant, instances, measureOnce }: Placed): Snapshot {
  const framing = () => atOnce(measureOnce());
  const { view, up } = plan;
  const settings = resolveSettings(plan);
  const aspect = settings.width / (settings.height * settings.pixelAspect);
  const context = { aspect, instances, objects: scene.objects, measure: framing };
  const camera = citingSource(scene.camera, () => resolveCamera(plan, instant, context));
  if (fitsDepth(plan)) settings.depthRange = depthRangeOf(framing(), camera);

  const subject = needsSubject(plan) ? framing().subject : inFocus(camera);
  const room = plan.lights ? undefined : findRoom(instances);
  let lights =
    plan.lights?.map((light, index) =>
      citingSource(scene.lights?.[index], () => resolveLight(light, instant, up, ['lights', index])),
    ) ?? studioLights({ camera, up, subject, room, isPathTraced: settings.mode === 'path' });
  if (view.environment) lights = withEnvironment(plan.lights || room ? lights : [], view.environment, instant, up);

  const hasEnvironment = lights.some(({ type }) => type === 'environment') && (plan.lights ?? view.environment);
  const background = view.background ?? (hasEnvironment ? 'environment' : ([0, 0, 0] as const));
  if (background !== 'environment') refuseBlank(scene, instances);
  openRoom(instances, camera, aspect);
  const ground = view.ground ? groundUnder(framing(), up) : undefined;
  return { instances, camera, lights, background, subject, ground, settings };
}

interface Placed {
  plan: Plan;
  instant: Instant;
  instances: Instance[];
  /** Measures them on its first call, which a scene that gives everything never makes. */
  measureOnce(): Steps<Framing>;
}

function* placeObjects(scene: Scene, options: ViewOptions): Steps<Placed> {
  const plan = makePlan(scene, options, yield* findMotion(scene));
  const instant = plan.instantOf(plan.view.frame);
  const instances = yield* instancesAt(scene, instant, plan.view.material);
  let measured = options.framing;
  if (measured !== undefined && !(measured?.points instanceof Float64Array)) {
    throw new SceneError(['framing'], 'expected what measureScene gives.');
  }
  function* measureOnce(): Steps<Framing> {
    measured ??= yield* measure(
      scene,
      plan.view.frame ? yield* instancesAt(scene, start, plan.view.material) : instances,
      plan,
    );
    return measured;
  }

  if (plan.view.turntable) {
    const spin = turntableMatrix((yield* measureOnce()).pivot, plan.up, instant.t);
    for (let index = 0; index < instances.length; index++) {
      const { mesh, matrix } = instances[index];
      if (!mesh.isRoom) mat4.multiply(matrix, spin, matrix);
      if (endsBatch(index)) yield;
    }
  }
  return { plan, instant, instances, measureOnce };
}

function resolveSettings({ view, lights }: Plan): ResolvedSettings {
  const { width = 800, height = 600, mode = 'classic', denoise = true } = view;
  const problem = pixelsProblem(width, height);
  if (problem) throw new SceneError([], problem);
  if (mode === 'path' && denoise)
    checkLimit('denoisedPixels', width * height, 'pixels to denoise (turn "denoise" off for a larger picture)');
  return {
    width,
    height,
    pixelAspect: view.pixelAspect ?? 1,
    mode,
    samples: view.samples ?? (mode === 'path' ? 64 : 16),
    bounces: view.bounces ?? 8,
    seed: view.seed ?? 0,
    toneMap: view.toneMap ?? 'neutral',
    exposure: view.exposure ?? 0,
    shadows: view.shadows ?? true,
    occlusion: view.occlusion ?? !lights,
    depthRange: view.depthRange ?? [0, 1],
    denoise,
    edges: view.edges ?? false,
    wireframe: view.wireframe ?? false,
    // Lines grow more slowly than the picture, so that a large one shows finer detail.
    lineWidth: Math.max(1, 1.25 * (Math.min(width, height) / 600) ** 0.75),
  };
}

function groundUnder({ bounds, subject: { center } }: Framing, up: Vector): Snapshot['ground'] {
  const heights = [bounds.min, bounds.max].map((corner) => dot(minus(corner, center), up));
  return { point: plus(center, up, Math.min(...heights)), normal: up };
}

function depthRangeOf({ points, subject }: Framing, camera: ResolvedCamera): [number, number] {
  const { near, far } = depthsOf(toViewSpace(points, camera.position, camera));
  const start = Math.max(0, near);
  // A flat object that faces the camera has no depth of its own.
  return [start, Math.max(far, start + 1e-3 * subject.radius)];
}

/** Stands in for the subject when nothing depends on its exact size. */
function inFocus({ position, forward, focusDistance }: ResolvedCamera): Snapshot['subject'] {
  return { center: plus(position, forward, focusDistance), radius: focusDistance / 2 };
}
