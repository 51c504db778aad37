// Turns the tracks of one property of one object into a channel.
import { quat } from 'gl-matrix';
import { toDegrees } from '../../maths/vector.js';
import type { Channel } from '../../scene/animation/rig/rig.js';
import { Three, type ThreeTrack } from './types.js';

/** A track sets a whole property, or just the number at `component`. */
export interface Binding {
  track: ThreeTrack;
  component?: number;
}

export type Keys = Pick<Channel, 'interpolation' | 'times' | 'values'>;

/** A curve that the rig lacks is followed by this many straight steps from each key to the next. */
const STEPS_PER_KEY = 16;

function interpolationOf(track: ThreeTrack): Channel['interpolation'] | undefined {
  if (track.createInterpolant.isInterpolantFactoryMethodGLTFCubicSpline) return 'cubic';
  const mode = track.getInterpolation();
  return mode === Three.InterpolateDiscrete ? 'step' : mode === Three.InterpolateLinear ? 'linear' : undefined;
}

/** Whether a track has keys, in order, with `size` finite numbers for each. */
export function hasGoodKeys(track: ThreeTrack, size: number): boolean {
  const { times, values } = track;
  const length = times.length * size * (interpolationOf(track) === 'cubic' ? 3 : 1);
  if (length === 0 || values.length !== length) return false;
  for (let key = 0; key < times.length; key++)
    if (!Number.isFinite(times[key]) || times[key] < times[key - 1]) return false;
  return Array.prototype.every.call(values, Number.isFinite);
}

/** `rest` supplies the components that no track sets. */
export function toKeys(bindings: Binding[], rest: ArrayLike<number>): Keys {
  const [{ track, component }] = bindings;
  const interpolation = interpolationOf(track);
  if (bindings.length > 1 || component !== undefined || !interpolation) return resample(bindings, rest, false);
  return { interpolation, times: Float32Array.from(track.times), values: Float32Array.from(track.values) };
}

/** Euler angles may make whole turns between two keys, which quaternions can't. */
export function eulerToKeys(bindings: Binding[], rest: number[], order: string): Keys {
  const keys = resample(bindings, rest, true);
  const values = new Float32Array(4 * keys.times.length);
  for (let key = 0; key < keys.times.length; key++) {
    const [x, y, z] = [0, 1, 2].map((axis) => toDegrees(keys.values[3 * key + axis]));
    quat.fromEuler(values.subarray(4 * key), x, y, z, order.toLowerCase() as 'xyz');
  }
  return { ...keys, values };
}

/** Has three evaluate the tracks at all of their keys together. */
function resample(bindings: Binding[], rest: ArrayLike<number>, isCurved: boolean): Keys {
  const isStepped = bindings.every(({ track }) => interpolationOf(track) === 'step');
  const moments = new Set<number>();
  for (const { track } of bindings) {
    const { times } = track;
    const steps = isStepped || (!isCurved && interpolationOf(track) === 'linear') ? 1 : STEPS_PER_KEY;
    moments.add(times[0]);
    for (let key = 1; key < times.length; key++) {
      for (let step = 0; step < steps; step++) moments.add(times[key] - (step / steps) * (times[key] - times[key - 1]));
    }
  }
  const times = Float64Array.from(moments).sort();
  const values = new Float32Array(times.length * rest.length);
  for (const key of times.keys()) values.set(rest, key * rest.length);
  for (const { track, component = 0 } of bindings) {
    const interpolant = track.createInterpolant();
    // As the mixer has a spline begin and end.
    interpolant.settings = {
      ...interpolant.settings,
      endingStart: Three.ZeroSlopeEnding,
      endingEnd: Three.ZeroSlopeEnding,
    };
    for (const [key, time] of times.entries()) values.set(interpolant.evaluate(time), key * rest.length + component);
  }
  return { interpolation: isStepped ? 'step' : 'linear', times, values };
}
