import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import type { Mesh } from '../mesh/mesh.js';
import type { Triple } from '../mesh/mesh-data.js';

/** A kind of mesh that scene files can name, and scripts can call. */
export interface Shape<Schema extends z.ZodMiniObject = z.ZodMiniObject> {
  options: Schema;
  /** The most triangles that these options give, found without building anything. */
  countTriangles(options: z.input<Schema>): number;
  build(options: z.input<Schema>): Mesh;
}

interface Recipe<Schema extends z.ZodMiniObject> {
  name: string;
  options: Schema;
  countTriangles(options: z.output<Schema>): number;
  build(options: z.output<Schema>): Mesh;
}

/** Wraps a recipe so that it only ever sees options that are checked, complete and within the limits. */
export function defineShape<Schema extends z.ZodMiniObject>(recipe: Recipe<Schema>): Shape<Schema> {
  return {
    options: recipe.options,
    countTriangles: (options) => recipe.countTriangles(checkOptions(recipe.name, recipe.options, options)),
    build(options) {
      const checked = checkOptions(recipe.name, recipe.options, options);
      checkLimit('triangles', recipe.countTriangles(checked), `triangles in a ${recipe.name}`);
      return recipe.build(checked);
    },
  };
}

export function checkOptions<Schema extends z.ZodMiniObject>(name: string, schema: Schema, options: unknown) {
  const result = z.safeParse(schema, options, { error: english().localeError });
  if (result.success) return result.data;
  const [{ code, path, message }] = result.error.issues;
  const known = code === 'unrecognized_keys' ? `. The options are ${Object.keys(schema.shape).join(', ')}.` : '';
  throw new MeshrayError(`${[name, ...path].join('.')}: ${message}${known}`);
}

/** An option with the description that editors show. */
export function option<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  z.globalRegistry.add(schema, { description });
  return schema;
}

export const length = z.number().check(z.gt(0), z.lte(1e18));
export const lengthOrZero = z.number().check(z.gte(0), z.lte(1e18));

export const lengthOption = (fallback: number, description: string) =>
  option(z._default(length, fallback), description);

export const countOption = (least: number, fallback: number, description: string) =>
  option(z._default(z.int().check(z.gte(least)), fallback), description);

export const smoothOption = option(z._default(z.boolean(), true), 'false shows each triangle as a flat facet.');

/** One length for every axis, or a list with one for each. */
export function sizeOption(axes: number, fallback: number, description: string) {
  const error = `expected a number above 0, or a list of ${axes} of them.`;
  const each = z.readonly(z.array(length).check(z.minLength(axes), z.maxLength(axes)));
  return option(z._default(z.union([length, each], { error }), fallback), description);
}

export function toTriple(size: number | readonly number[]): Triple {
  return typeof size === 'number' ? [size, size, size] : [size[0], size[1], size[2]];
}
