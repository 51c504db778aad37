import * as z from 'zod/mini';
import { fraction, number } from '../../check/numbers.js';
import { choice, either, field, rule, vector } from './values.js';

const easeNames = ['linear', 'in', 'out', 'inOut', 'step', 'spline'] as const;
export type Ease = (typeof easeNames)[number];

/** A value that changes as t runs from 0 to 1. */
export type Track<Value> =
  { start: Value; end: Value; ease?: Ease } | { keys: readonly (readonly [t: number, value: Value])[]; ease?: Ease };

/** A fixed value or a changing one, such as `90` or `{ start: 0, end: 360 }`. */
export type Animated<Value> = Value | Track<Value>;

const ease = field(choice(easeNames), 'How the value moves from each key to the next. Default "linear".');

const hasOneForm = rule<{ start?: unknown; end?: unknown; keys?: [number, ...unknown[]][] }>(({ start, end, keys }) => {
  if (!keys) return (start === undefined || end === undefined) && 'needs both "start" and "end", or "keys".';
  if (start !== undefined || end !== undefined) return 'takes "start" and "end", or "keys", but not both.';
  return keys.some(([t], index) => index > 0 && t < keys[index - 1][0]) && 'the times of "keys" must be in order.';
});

export function animated<Output, Input>(wanted: string, value: z.ZodMiniType<Output, Input>) {
  const key = z.tuple([fraction, value], { error: 'a key is [t, value], with t from 0 to 1.' });
  const track = z.strictObject({
    start: field(value, 'The value at t = 0.'),
    end: field(value, 'The value at t = 1.'),
    keys: field(z.array(key).check(z.minLength(1)), 'Pairs of [t, value], with t rising from 0 to 1.'),
    ease,
  });
  const schema: z.ZodMiniType = either(`${wanted}, { "start", "end" } or { "keys" }`, [value, track.check(hasOneForm)]);
  return schema as z.ZodMiniType<Animated<Output>, Animated<Input>>;
}

export const animatedNumber = animated('a number', number);
export const animatedVector = animated('[x, y, z]', vector);
