import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { definedOnly } from '../check/keys.js';
import { between, count } from '../check/numbers.js';
import { limits } from '../limits.js';
import type { Mesh } from '../mesh/mesh.js';
import { clipSchema } from '../scene/animation/clips.js';
import { choice, either, field, text } from '../scene/schema/values.js';

/** How a model is read. Each is a flag, an option of the loaders and a key of a scene's `model` object. */
export const modelOptionsSchema = z.object({
  smooth: field(
    between(0, 180),
    'Makes normals afresh with this crease angle in degrees, over stored ones too. 0 is flat.',
  ),
  variant: field(text, "The name of one of the model's material variants."),
  clip: field(
    clipSchema,
    `The model's animation clip, by name or index, or "none" for its rest pose. Default: the first.`,
  ),
});

/** These two act on the whole picture, so no one object has them as keys. */
const choicesSchema = z.object({
  ...modelOptionsSchema.shape,
  camera: field(
    either("a camera's name or index", [text, count(0, limits.instances)]),
    "One of the file's own cameras.",
  ),
  lights: field(choice(['file', 'studio']), "The file's own lights, or the studio's."),
});

export type ModelChoices = z.input<typeof choicesSchema>;

/** Picks those options out of any others, and checks them. */
export function modelChoices(options: ModelChoices): ModelChoices {
  return definedOnly(check(choicesSchema, options));
}

export function withSmoothing(mesh: Mesh, { smooth }: ModelChoices): Mesh {
  return smooth === undefined ? mesh : mesh.clone({ smooth: smooth > 0 && smooth });
}
