// A prim's xformOps. three passes over those with a suffix, and animates each as if it were the only one.
import { mat4, type quat, type vec3 } from 'gl-matrix';
import { toRadians } from '../../maths/vector.js';
import { sampleChannel } from '../../scene/animation/rig/sample-channel.js';
import { subdivideTurns } from '../loaders/turns.js';
import type { Fields } from './layer.js';

export interface Op {
  /** Such as "translate" or "rotateXYZ". */
  kind: string;
  isInverse: boolean;
  /** In seconds. */
  times: number[];
  values: number[];
}

/** `fieldsOf` gives one of the prim's attributes, and `toSeconds` converts a time code. */
export function readOps(
  order: string[],
  fieldsOf: (name: string) => Fields | undefined,
  toSeconds: (code: number) => number,
): Op[] {
  return order.flatMap((entry) => {
    const name = entry.replace(/^!invert!/, '');
    const { default: value, timeSamples } = fieldsOf(name) ?? {};
    const { times, values } = timeSamples?.times.length ? timeSamples : { times: [0], values: [value] };
    if (values.some((one: unknown) => one === undefined || one === null)) return [];
    return { kind: name.split(':')[1], isInverse: name !== entry, times: times.map(toSeconds), values: values.flat() };
  });
}

/** The times at which to sample ops, or none if they never change. */
export function keyTimes(ops: Op[]): number[] {
  const all = ops.flatMap(({ kind, times, values }) => {
    if (times.length < 2) return [];
    const size = values.length / times.length;
    const angles = Array.from({ length: size }, (_, axis) => values.filter((_, at) => at % size === axis));
    return kind.startsWith('rotate') ? subdivideTurns(times, angles) : times;
  });
  return [...new Set(all)].sort((a, b) => a - b);
}

export function matrixAt(ops: Op[], time: number): mat4 {
  const matrix = mat4.identity([]);
  for (const { kind, isInverse, times, values } of ops) {
    const property = kind === 'orient' ? 'rotation' : 'weights';
    const own = toMatrix(kind, sampleChannel({ node: 0, property, interpolation: 'linear', times, values }, time));
    mat4.multiply(matrix, matrix, (isInverse && mat4.invert([], own)) || own);
  }
  return matrix;
}

function toMatrix(kind: string, value: number[]): mat4 {
  // USD's matrices are row-major and multiply row vectors, which comes to the same list as ours.
  if (kind === 'transform') return value;
  if (kind === 'orient') return mat4.fromQuat([], value as quat);
  const [, action, axes = ''] = /^(translate|scale|rotate)([XYZ]*)$/.exec(kind) ?? [];
  const vector = [0, 1, 2].map((axis) =>
    axes.length === 1 ? (axes === 'XYZ'[axis] ? value[0] : Number(action === 'scale')) : (value[axis] ?? value[0]),
  );
  if (action === 'translate') return mat4.fromTranslation([], vector as vec3);
  if (action === 'scale') return mat4.fromScaling([], vector as vec3);
  const matrix = mat4.identity([]);
  // The first axis in the name acts first.
  for (const axis of [...axes].reverse()) {
    mat4[`rotate${axis as 'X' | 'Y' | 'Z'}`](matrix, matrix, toRadians(vector['XYZ'.indexOf(axis)]));
  }
  return matrix;
}
