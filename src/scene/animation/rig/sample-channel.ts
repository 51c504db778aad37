import { quat } from 'gl-matrix';
import type { Channel } from './rig.js';

/** A channel's value at a time in seconds, by appendix C of the glTF 2.0 specification. */
export function sampleChannel(channel: Channel, time: number): number[] {
  const { times, values, interpolation, property } = channel;
  const isCubic = interpolation === 'cubic';
  const size = values.length / times.length / (isCubic ? 3 : 1);
  const entry = (index: number) => {
    const value: number[] = [];
    for (let i = index * size; i < (index + 1) * size; i++) value.push(values[i]);
    return value;
  };
  // Quantised quaternions can't quite have length 1, and would stretch what they turn.
  const tidy = (value: number[]) => (property === 'rotation' ? (quat.normalize(value, value) as number[]) : value);

  const key = keyAt(times, time);
  const from = entry(isCubic ? 3 * key + 1 : key);
  if (interpolation === 'step' || time <= times[key] || key === times.length - 1) return tidy(from);
  const span = times[key + 1] - times[key];
  const s = (time - times[key]) / span;
  if (isCubic) {
    const [outTangent, inTangent, to] = [2, 3, 4].map((offset) => entry(3 * key + offset));
    const [blend, bulge] = [s * s * (3 - 2 * s), span * s * (1 - s)];
    return tidy(from.map((v, i) => v + blend * (to[i] - v) + bulge * ((1 - s) * outTangent[i] - s * inTangent[i])));
  }
  const to = entry(key + 1);
  if (property === 'rotation') return tidy(quat.slerp(from, tidy(from), tidy(to), s) as number[]);
  return from.map((value, i) => value + s * (to[i] - value));
}

/** Files hold times in float32, so a key that is meant for a frame may be a little after it. */
const ROUNDING = 2 ** -23;

/** The last key that is not after `time`, or else the first. */
export function keyAt(times: ArrayLike<number>, time: number): number {
  let key = 0;
  for (let count = times.length; count > 1; count -= count >> 1) {
    const middle = key + (count >> 1);
    if (times[middle] <= time * (1 + ROUNDING)) key = middle;
  }
  return key;
}
