// All that the rest of a scene knows of rigs, whose code is loaded only with a model that has one. A model's objects
// stay in the rest pose, and a driver stands behind each of their transform steps and meshes. So a step or a mesh that
// a script replaces is no longer driven, and one that it places elsewhere still is.

import type { Mesh } from '../../mesh/mesh.js';
import { atOnce, type Steps } from '../../slices.js';
import { type SceneObject, someObject } from '../object.js';
import type { TransformStep } from '../schema/transform.js';
import type { Instant } from './instant.js';

export interface ClipInfo {
  name: string;
  /** In seconds. */
  duration: number;
}

/** One model's clips. With none playing, it is in its rest pose. */
export interface Animator {
  readonly clips: readonly ClipInfo[];
  playing: ClipInfo | undefined;
}

export interface Driver<Value> {
  readonly animator: Animator;
  /** Whether the clip that is playing changes it. If not, the others aren't called. */
  isActive(): boolean;
  at(instant: Instant): Value;
}

export interface MeshDriver extends Driver<Mesh> {
  /** Enough of the vertices to frame the mesh by, which is far cheaper than `at`. */
  outlineAt(instant: Instant): Float64Array;
}

const stepDrivers = new WeakMap<TransformStep, Driver<Float64Array>>();
const meshDrivers = new WeakMap<Mesh, MeshDriver>();
/** Spares a program with no rigs from searching its scenes. */
let hasDrivers = false;

export function driveStep(step: TransformStep, driver: Driver<Float64Array>): void {
  stepDrivers.set(step, driver);
  hasDrivers = true;
}

export function driveMesh(mesh: Mesh, driver: MeshDriver): void {
  meshDrivers.set(mesh, driver);
  hasDrivers = true;
}

const ifActive = <Kind extends Driver<unknown>>(driver?: Kind) => (driver?.isActive() ? driver : undefined);

/** The driver of a step that a clip is moving, or of a mesh that one is deforming. */
export const stepDriverOf = (step: TransformStep) => (hasDrivers ? ifActive(stepDrivers.get(step)) : undefined);
export const meshDriverOf = (mesh: Mesh) => (hasDrivers ? ifActive(meshDrivers.get(mesh)) : undefined);

/** The animators of the models among `objects`, which need not have been checked, breadth first. */
export const animatorsOf = (objects: readonly SceneObject[]): Animator[] => atOnce(findAnimators(objects));

export function* findAnimators(objects: readonly SceneObject[]): Steps<Animator[]> {
  const found = new Set<Animator | undefined>();
  yield* someObject(hasDrivers ? objects : [], ({ mesh, transform }) => {
    if (Array.isArray(transform)) for (const step of transform) found.add(stepDrivers.get(step)?.animator);
    if (mesh) found.add(meshDrivers.get(mesh)?.animator);
    return false;
  });
  return [...found].filter((animator) => animator !== undefined);
}
