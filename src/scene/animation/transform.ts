import { mat4 } from 'gl-matrix';
import { check, type Path } from '../../check/check.js';
import { largest } from '../../check/numbers.js';
import { axes, minus, origin, times, toRadians, toVector, unit } from '../../maths/vector.js';
import { transformSchema } from '../schema/scene.js';
import type { TransformStep } from '../schema/transform.js';
import type { AxisName } from '../schema/values.js';
import type { Vector } from '../snapshot.js';
import { stepDriverOf } from './drivers.js';
import { type Instant, start } from './instant.js';
import { hasTrack, numberAt, vectorAt } from './tracks.js';

export const identity: Readonly<Float64Array> = mat4.identity(new Float64Array(16)) as Float64Array;

const direction = (axis: AxisName | Vector) => (typeof axis === 'string' ? axisDirection(axis) : unit(axis));

/** The unit vector along a checked axis, such as "z" or "-z". */
export function axisDirection(name: AxisName): Vector {
  const axis = axes[name[name.length - 1] as keyof typeof axes];
  return name[0] === '-' ? minus(origin, axis) : axis;
}

/** Changes `matrix` so that it applies checked `steps`, as they are at an instant, before what it did already. */
export function applySteps(matrix: Float64Array, steps: readonly TransformStep[], instant: Instant = start): void {
  for (let index = steps.length - 1; index >= 0; index--) {
    const { translate, rotate, axis, scale, about, matrix: given } = steps[index];
    const pivot = about && vectorAt(about, instant);
    if (pivot) mat4.translate(matrix, matrix, pivot);
    if (translate) mat4.translate(matrix, matrix, vectorAt(translate, instant));
    else if (axis)
      mat4.rotate(matrix, matrix, toRadians(numberAt(rotate ?? 0, instant)), vectorAt(axis, instant, direction));
    else if (given) mat4.multiply(matrix, matrix, stepDriverOf(steps[index])?.at(instant) ?? (given as Float64Array));
    else mat4.scale(matrix, matrix, vectorAt(scale ?? 1, instant, toVector));
    if (pivot) mat4.translate(matrix, matrix, times(pivot, -1));
  }
}

/** Whether a checked step changes with time, by a track or by a clip. */
export const isMoving = (step: TransformStep) => hasTrack(step) || stepDriverOf(step) !== undefined;

/**
 * Users may change a transform at any time, so each frame checks it afresh. The usual steps are passed by eye, which
 * is far quicker than the schema, and all else goes to the schema for its verdict and message.
 */
export function checkSteps(steps: readonly TransformStep[] = [], objectPath: Path = []): readonly TransformStep[] {
  let isUsual = Array.isArray(steps);
  for (let index = 0; isUsual && index < steps.length; index++) isUsual = isUsualStep(steps[index]);
  if (isUsual) return steps;
  // A driver knows its step by identity, and the schema makes copies.
  const checked = check(transformSchema, steps, [...objectPath, 'transform']);
  return checked.map((step, index) => (stepDriverOf(steps[index]) ? steps[index] : step));
}

function isUsualStep(step: TransformStep): boolean {
  const keys = countKeys(step);
  if (keys === 2) return isFixedOrLinear(step.rotate, isNumber) && isAxis(step.axis);
  if (keys !== 1) return false;
  return isFixedOrLinear(step.translate, isVector) || isFixedOrLinear(step.scale, isFactor) || isAffine(step.matrix);
}

function countKeys(value: unknown): number {
  let count = 0;
  if (typeof value === 'object') for (const _ in value) count++;
  return count;
}

function isFixedOrLinear(value: unknown, isValid: (value: unknown) => boolean): boolean {
  const track = value as { start?: unknown; end?: unknown };
  return isValid(value) || (countKeys(value) === 2 && isValid(track.start) && isValid(track.end));
}

const isNumber = (value: unknown) => typeof value === 'number' && Math.abs(value) <= largest;
const isVector = (value: unknown) => isNumbers(value, 3);
const isFactor = (value: unknown) => isNumber(value) || isVector(value);

function isNumbers(value: unknown, length: number): value is number[] {
  const list = value as unknown[];
  if (!(Array.isArray(value) || ArrayBuffer.isView(value)) || list.length !== length) return false;
  for (let index = 0; index < length; index++) if (!isNumber(list[index])) return false;
  return true;
}

function isAxis(axis: unknown): boolean {
  return axis === 'x' || axis === 'y' || axis === 'z' || (isVector(axis) && axis.some((part) => part !== 0));
}

function isAffine(matrix: unknown): boolean {
  return isNumbers(matrix, 16) && matrix[3] === 0 && matrix[7] === 0 && matrix[11] === 0 && matrix[15] === 1;
}
