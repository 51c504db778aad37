import * as z from 'zod/mini';
import { expected } from '../../check/check.js';
import { between, fraction, nonNegative, positive } from '../../check/numbers.js';
import { matchName, quote, suggest } from '../../check/suggest.js';
import { limits } from '../../limits.js';
import type { Panorama } from '../image.js';
import { animated, animatedNumber, animatedVector } from './animated.js';
import { aimProblem, color, direction, field, pixels, rule, tidied } from './values.js';

const animatedColor = animated('a colour', color);
const animatedAmount = animated('a number', nonNegative);
const from = field(animated('[x, y, z]', direction), 'The direction that points at the light. Default: straight up.');
const size = field(animatedAmount, 'The diameter, which softens shadows. Default 0.');
const range = field(positive, 'The distance at which the light has faded to nothing. Default: no limit.');
const strength = {
  color: field(animatedColor, 'Default white.'),
  intensity: field(animatedAmount, 'At 1, a white surface facing the light (from 1 away) shows as white. Default 1.'),
};

const lightTypes = [
  z.strictObject({ type: z.literal('ambient'), ...strength }),
  z.strictObject({
    type: z.literal('hemisphere'),
    ...strength,
    from,
    groundColor: field(animatedColor, 'The light from the opposite side. Default black.'),
  }),
  z.strictObject({
    type: z.literal('directional'),
    ...strength,
    from,
    size: field(animated('a number', between(0, 180)), 'The diameter in degrees, which softens shadows. Default 0.'),
  }),
  z.strictObject({ type: z.literal('point'), ...strength, position: animatedVector, size, range }),
  z
    .strictObject({
      type: z.literal('spot'),
      ...strength,
      position: animatedVector,
      size,
      range,
      target: field(animatedVector, 'The point that it shines at. Default: the origin.'),
      angle: field(animated('a number', between(0.01, 90)), "Degrees from the axis to the cone's edge. Default 30."),
      softness: field(animated('a number', fraction), 'The share of the cone that fades. Default 0.2.'),
    })
    .check(rule(({ position, target = [0, 0, 0] }) => aimProblem(position, target))),
  z.strictObject({
    type: z.literal('environment'),
    ...strength,
    image: pixels<Panorama>(3),
    rotate: field(animatedNumber, 'Turns the panorama about the up axis, in degrees.'),
  }),
] as const;

const typeNames = lightTypes.map(({ shape }) => shape.type.def.values[0]);

function withExactType(light: unknown): unknown {
  const type = (light as { type?: unknown } | null)?.type;
  return typeof type === 'string' ? { ...(light as object), type: matchName(type, typeNames) ?? type } : light;
}

function typeProblem({ code, input }: { code: string; input?: unknown }): string {
  if (code !== 'invalid_union') return expected('a light, such as { "type": "ambient" }', input);
  const { type } = input as { type?: unknown };
  return `${type === undefined ? 'missing' : `unknown light ${quote(type)}`}. ${suggest(type, typeNames)}`;
}

export const lightSchema = tidied(withExactType, z.discriminatedUnion('type', lightTypes, { error: typeProblem }));

export const lightsSchema = z.array(lightSchema).check(
  z.maxLength(limits.lights),
  z.check<CheckedLight[]>(({ value, issues }) => {
    const [first, second] = value.flatMap((light, index) => (light?.type === 'environment' ? index : []));
    const message = `a scene can have only one environment light, and lights[${first}] is one. Remove either.`;
    if (second) issues.push({ code: 'custom', message, path: [second], input: value[second] });
  }),
);

/** Such as `{ type: 'directional', from: [1, 2, 2], intensity: 0.8 }`. */
export type Light = z.input<typeof lightSchema>;
export type CheckedLight = z.output<typeof lightSchema>;
