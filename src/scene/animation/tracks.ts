import type { Animated, Ease, Track } from '../schema/animated.js';
import type { Vector } from '../snapshot.js';
import type { Instant } from './instant.js';

export function isTrack<Value>(value: Animated<Value>): value is Track<Value> {
  return typeof value === 'object' && value !== null && ('start' in value || 'keys' in value) && !isList(value);
}

const isList = (value: object) => Array.isArray(value) || ArrayBuffer.isView(value);

/** Whether any value of a camera, a light, a material or a transform step changes with time. */
export function hasTrack(values: object): boolean {
  for (const key in values) if (isTrack(values[key as keyof object])) return true;
  return false;
}

export function numberAt(value: Animated<number>, instant: Instant): number {
  return typeof value === 'number' ? value : interpolate(value, instant, (number) => number);
}

/** `toVector` reads the other ways to write one, such as an axis's name or a single scale factor. */
export function vectorAt<Value = Vector>(
  value: Animated<Value>,
  instant: Instant,
  toVector = (written: Value) => written as Vector,
): Vector {
  if (!isTrack(value)) return toVector(value);
  const along = (axis: number) => interpolate(value, instant, (key) => toVector(key)[axis]);
  return [along(0), along(1), along(2)];
}

const eases: Record<Ease, (share: number) => number> = {
  linear: (share) => share,
  in: (share) => share * share,
  out: (share) => share * (2 - share),
  inOut: (share) => share * share * (3 - 2 * share),
  step: (share) => Math.floor(share),
  // A spline through two values is a straight line. Longer ones are drawn by `spline`.
  spline: (share) => share,
};

function interpolate<Value>(track: Track<Value>, { t, loop }: Instant, read: (value: Value) => number): number {
  const ease = eases[track.ease ?? 'linear'];
  const { keys, start, end } = track as Partial<Extract<Track<Value>, { keys: unknown }>> & {
    start: Value;
    end: Value;
  };
  if (!keys) return mix(read(start), read(end), ease(t));

  const last = keys.findLastIndex(([time]) => time <= t);
  if (last < 0 || last === keys.length - 1) return read(keys[Math.max(last, 0)][1]);
  const [[since, from], [until, to]] = [keys[last], keys[last + 1]];
  const share = (t - since) / (until - since);
  if (track.ease !== 'spline') return mix(read(from), read(to), ease(share));

  const change = read(to) - read(from);
  const spans = keys.length - 1;
  // Across a loop's seam, the last span and the first are neighbours.
  const wraps = loop && keys[0][0] === 0 && keys[spans][0] === 1;
  /** The change that a neighbouring span's speed would make over this one. */
  const changeAtSpeedOf = (neighbour: number) => {
    const span = wraps ? (neighbour + spans) % spans : neighbour;
    const duration = span >= 0 && span < spans ? keys[span + 1][0] - keys[span][0] : 0;
    return duration > 0 ? ((read(keys[span + 1][1]) - read(keys[span][1])) / duration) * (until - since) : change;
  };
  return read(from) + spline(changeAtSpeedOf(last - 1), change, changeAtSpeedOf(last + 1), share);
}

const mix = (from: number, to: number, share: number) => (from === to ? from : from * (1 - share) + to * share);

/** Fritsch and Butland's monotone cubic. It never overshoots a key, so values stay within their allowed range. */
function spline(before: number, change: number, after: number, share: number): number {
  const tangent = (neighbour: number) => (neighbour * change > 0 ? 2 / (1 / neighbour + 1 / change) : 0);
  const rest = 1 - share;
  return change * eases.inOut(share) + share * rest * (tangent(before) * rest - tangent(after) * share);
}
