import { colorsNamed } from 'culori/fn';
import * as z from 'zod/mini';
import { expected } from '../../check/check.js';
import { number } from '../../check/numbers.js';
import { matchName, nearestName, quote, suggest } from '../../check/suggest.js';
import type { Rgb } from '../../maths/color.js';
import type { Vector } from '../../maths/vector.js';
import { type Color, parseCssColor } from '../color.js';

/** An optional key, with the description that editors show for it. */
export function field<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  const optional = z.optional(schema);
  z.globalRegistry.add(optional, { description });
  return optional;
}

/** A check across a value's parts. `findProblem` gives the message, or nothing if all is well. */
export function rule<Value>(findProblem: (value: Value) => string | false | undefined) {
  return z.check<Value>(({ value, issues }) => {
    const message = findProblem(value);
    if (message) issues.push({ code: 'custom', message, input: value });
  });
}

/** A union whose members are different kinds of JSON value, so that an error can be blamed on the one meant. */
export function either<const Members extends readonly z.ZodMiniType[]>(wanted: string, members: Members) {
  return z.union(members, { error: ({ input }) => expected(wanted, input) });
}

/** Tidies a value before `schema` sees it, without changing the type that users are shown. */
export function tidied<Schema extends z.ZodMiniType>(tidy: (value: unknown) => unknown, schema: Schema) {
  // A transform takes anything, so zod would let the key or item be left out.
  const required: z.ZodMiniType = z.nonoptional(z.pipe(z.transform(tidy), schema));
  return required as z.ZodMiniType<z.output<Schema>, z.input<Schema>>;
}

/** One of `names`, in any letter case. `hints` are rules that explain a particular mistake. */
export function choice<const Name extends string>(names: readonly Name[], ...hints: z.core.$ZodCheck<string>[]) {
  const oneOf = z.string().check(
    ...hints,
    z.overwrite((typed) => matchName(typed, names) ?? typed),
    rule((name) => !names.includes(name as Name) && `unknown value ${quote(name)}. ${suggest(name, names)}`),
  );
  z.globalRegistry.add(oneOf, { enum: names });
  return oneOf as z.ZodMiniType as z.ZodMiniType<Name, Name>;
}

export const flag = z.boolean();
export const text = z.string();

/** A list of exactly `length` numbers. Typed arrays, as maths libraries make, are welcome too. */
export function numbers<List extends ArrayLike<number>>(length: number) {
  const list = z.array(number).check(
    rule(({ length: found }) => {
      const hint = found > length && found <= 2 * length ? ' If that is a decimal comma, write a point.' : '';
      return found !== length && `expected ${length} numbers, found ${found}.${hint}`;
    }),
  );
  z.globalRegistry.add(list, { minItems: length, maxItems: length });
  const untyped = (value: unknown) => (ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value);
  return tidied(untyped, list) as z.ZodMiniType as z.ZodMiniType<List, List>;
}

export const pair = numbers<readonly [number, number]>(2);
export const vector = numbers<Vector>(3);
export const direction = numbers<Vector>(3).check(
  rule((axes) => axes.every((axis) => axis === 0) && 'a direction needs a length: it must not be [0, 0, 0].'),
);

/** Other names match whatever their hyphens, but here a hyphen is a sign. "+z" comes out as "z". */
export const axisName = choice(
  ['x', 'y', 'z', '-x', '-y', '-z', '+x', '+y', '+z'],
  z.overwrite((typed: string) =>
    typed
      .normalize('NFKC')
      .toLowerCase()
      .replace(/ |^\+(?=\w)/g, ''),
  ),
  rule(
    (typed) =>
      /-/.test(typed) && !/^-[a-z]$/.test(typed) && `unknown axis ${quote(typed)}. Write one such as "z" or "-z".`,
  ),
);
export type AxisName = z.output<typeof axisName>;

/** The error of a camera or spot light that stands on its own target. Animated ones are asked again at each frame. */
export function aimProblem(position: unknown, target: unknown): string | undefined {
  if (!Array.isArray(position) || !Array.isArray(target) || position.some((part, axis) => part !== target[axis]))
    return;
  return `"position" and "target" are both [${position.join(', ')}], so it points nowhere. Move one of them.`;
}

function cssProblem(css: string): string | undefined {
  const parsed = parseCssColor(css);
  if (parsed?.alpha === 1) return undefined;
  if (parsed) return `${quote(css)} is see-through. Use a solid colour, and a material's "opacity" or "transmission".`;
  const nearest = parseCssColor(`#${css}`) ? `#${css}` : nearestName(css, Object.keys(colorsNamed));
  const hint = nearest ? `Did you mean ${quote(nearest)}?` : 'Use a CSS colour, such as "tomato" or "#ff6347".';
  return `unknown colour ${quote(css)}. ${hint}`;
}

function linearProblem(rgb: Rgb): string | undefined {
  if (rgb.every((channel) => channel >= 0 && channel <= 1)) return undefined;
  const isBytes = rgb.every((channel) => Number.isInteger(channel) && channel >= 0 && channel <= 255);
  const hint = isBytes ? `For 0 to 255, write "rgb(${rgb.join(', ')})".` : 'For more light, raise the intensity.';
  return `a colour in [ ] is linear, from 0 to 1. ${hint}`;
}

const cssColor = z.pipe(
  z.string().check(rule(cssProblem)),
  z.transform((css) => parseCssColor(css)?.rgb as Rgb),
);

export const linearColor = numbers<Rgb>(3).check(rule(linearProblem));
export const color: z.ZodMiniType<Rgb, Color> = either('a CSS colour or [r, g, b]', [cssColor, linearColor]);

/** Decoded pixels. A scene file has a path here, which its reader replaces before the scene is used. */
export function pixels<Pixels extends { width: number; height: number; data: ArrayLike<number> }>(channels: number) {
  const isValid = (value: unknown) => {
    if (typeof value === 'string') return value !== '';
    const { width = 0, height = 0, data } = (value ?? {}) as Partial<Pixels>;
    const hasSize = Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0;
    return (
      hasSize &&
      ArrayBuffer.isView(data) &&
      (data.length === width * height * channels || 'compressed' in (value as object))
    );
  };
  const wanted = `a file's path or, in a script, { width, height, data } with ${channels} values a pixel`;
  const schema = z.custom<Pixels>(isValid, { error: ({ input }) => expected(wanted, input) });
  z.globalRegistry.add(schema, { type: 'string' });
  return schema;
}
