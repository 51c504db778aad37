import * as z from 'zod/mini';
import { placementSchema, setupSchema } from '../../scene/schema/scene.js';
import { choice, field, flag, text } from '../../scene/schema/values.js';
import { modelOptionsSchema } from '../model-options.js';

export const currentVersion = 1;

/** Each item is checked in its turn, against the schema of its own kind. */
export const objectListSchema = z.array(z.unknown());

export const modelSchema = z.strictObject({
  model: text.check(z.minLength(1)),
  upright: field(flag, "Turns the model so that its own up axis is the scene's, before its transform. Default false."),
  ...modelOptionsSchema.shape,
  ...placementSchema.shape,
});
export const groupSchema = z.strictObject({ objects: objectListSchema, ...placementSchema.shape });

export const fileSchema = z.strictObject({
  $schema: field(text, "The path of meshray's JSON Schema, for editors."),
  version: field(z.literal(currentVersion), 'The version of the scene format.'),
  look: field(
    choice(['model']),
    "The defaults of a model on its own: a pale background, a shadow, and the first model's up axis.",
  ),
  ...setupSchema.shape,
  objects: objectListSchema,
});
