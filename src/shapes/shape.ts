import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { positive } from '../check/numbers.js';
import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import type { Mesh } from '../mesh/mesh.js';

/** A kind of mesh that scene files can name, and scripts can call. */
export interface Shape<Schema extends z.ZodMiniObject = z.ZodMiniObject> {
  options: Schema;
  build(options?: z.input<Schema>): Mesh;
  /** The same without the checks, for a caller that has made them: an inline mesh has millions of numbers. */
  recipe: Recipe<Schema>;
}

interface Recipe<Schema extends z.ZodMiniObject> {
  name: string;
  options: Schema;
  /** The most triangles that these options give, if that can be found without building anything. */
  countTriangles?(options: z.output<Schema>): number;
  build(options: z.output<Schema>): Mesh;
}

/** Wraps a recipe so that it only ever sees options that are checked, complete and within the limits. */
export function defineShape<Schema extends z.ZodMiniObject>(recipe: Recipe<Schema>): Shape<Schema> {
  return {
    options: recipe.options,
    recipe,
    build(options = {} as z.input<Schema>) {
      const checked = check(recipe.options, options, [recipe.name]);
      checkLimit('triangles', recipe.countTriangles?.(checked) ?? 0, `triangles in a ${recipe.name}`);
      return recipe.build(checked);
    },
  };
}

/** An option with the description that editors show. */
export function option<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  z.globalRegistry.add(schema, { description });
  return schema;
}

export const lengthOption = (fallback: number, description: string) =>
  option(z._default(positive, fallback), description);

export const countOption = (min: number, fallback: number, description: string) =>
  option(z._default(z.int().check(z.gte(min)), fallback), description);

export const smoothOption = option(z._default(z.boolean(), true), 'false shows each triangle as a flat facet.');

export const pointsOption = <Point extends z.ZodMiniType>(point: Point, description: string) =>
  option(z.readonly(z.array(z.readonly(point))), description);

/** A path in a scene file. Its reader, or a script, puts in its place the `Decoded` that `decoder` makes of the file. */
export function fileOption<Decoded>(
  Decoded: new (...values: never[]) => Decoded,
  decoder: string,
  description: string,
) {
  const path = z.string().check(z.minLength(1));
  const error = `expected a file's path or, in a script, what ${decoder} gives.`;
  const file = z.custom<Decoded | string>((value) => value instanceof Decoded || path.safeParse(value).success, error);
  z.globalRegistry.add(file, { type: 'string' });
  return option(z.optional(file), description);
}

/** The value of a `fileOption`. Building is synchronous, so it can't read a file itself. */
export function decoded<Decoded>(file: Decoded | string, key: string, decoder: string): Decoded {
  if (typeof file !== 'string') return file;
  throw new MeshrayError(`${key} may be a path only in a scene file. In a script, give \`await ${decoder}(bytes)\``);
}

/** One length for every axis, or a list with one for each. */
export function sizeOption(axes: number, fallback: number, description: string) {
  const error = `expected a number above 0, or a list of ${axes} of them.`;
  const each = z.readonly(z.array(positive).check(z.minLength(axes), z.maxLength(axes)));
  return option(z._default(z.union([positive, each], { error }), fallback), description);
}
