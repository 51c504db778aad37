import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { definedOnly } from '../check/keys.js';
import { between } from '../check/numbers.js';
import type { Mesh } from '../mesh/mesh.js';
import { field } from '../scene/schema/values.js';

/** How a model is read. Each is a flag, an option of the loaders and a key of a scene's `model` object. */
export const modelOptionsSchema = z.object({
  smooth: field(
    between(0, 180),
    'Makes normals afresh with this crease angle in degrees, over stored ones too. 0 is flat.',
  ),
});

export type ModelChoices = z.input<typeof modelOptionsSchema>;

/** Picks those options out of any others, and checks them. */
export function modelChoices(options: ModelChoices): ModelChoices {
  return definedOnly(check(modelOptionsSchema, options));
}

export function withSmoothing(mesh: Mesh, { smooth }: ModelChoices): Mesh {
  return smooth === undefined ? mesh : mesh.clone({ smooth: smooth > 0 && smooth });
}
