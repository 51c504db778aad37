import * as z from 'zod/mini';
import { builtInMaterials } from '../../scene/materials/built-in-materials.js';
import { materialChoiceSchema } from '../../scene/schema/material.js';
import { placementSchema, transformSchema } from '../../scene/schema/scene.js';
import { imageTexture } from '../../scene/schema/texture.js';
import { allShapes } from '../../shapes/all-shapes.js';
import { fileSchema, groupSchema, modelSchema, objectListSchema } from './file-schema.js';

/**
 * The JSON Schema of scene files, which gives editors their completions and checks.
 *
 * @example
 * await writeFile('scene.schema.json', JSON.stringify(sceneJsonSchema()));
 */
export function sceneJsonSchema(): Record<string, unknown> {
  const shapeSchemas = Object.entries(allShapes).map(([name, { options }]) =>
    z.strictObject({ shape: z.literal(name), ...options.shape, ...placementSchema.shape }),
  );
  const definitions = new Map<z.core.$ZodType, string>([
    [materialChoiceSchema, 'material'],
    [transformSchema, 'transform'],
    [imageTexture, 'imageTexture'],
  ]);
  const convert = (root: z.core.$ZodType) => {
    const { $schema: _, ...converted } = z.toJSONSchema(root, {
      target: 'draft-07',
      io: 'input',
      unrepresentable: 'any',
      override({ zodSchema, jsonSchema }) {
        // These bounds only keep arithmetic finite, and would clutter an editor's hints.
        if (Number(jsonSchema.minimum) <= Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
        if (Number(jsonSchema.maximum) >= Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (zodSchema === objectListSchema) jsonSchema.items = { $ref: '#/definitions/object' };
        if (zodSchema === root && root === materialChoiceSchema) jsonSchema.examples = Object.keys(builtInMaterials);
        if (zodSchema === root || !definitions.has(zodSchema)) return;
        for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
        jsonSchema.allOf = [{ $ref: `#/definitions/${definitions.get(zodSchema)}` }];
      },
    });
    return converted;
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'meshray scene',
    // Visual Studio Code reads these two.
    allowComments: true,
    allowTrailingCommas: true,
    ...convert(fileSchema),
    definitions: {
      object: convert(z.union([...shapeSchemas, modelSchema, groupSchema])),
      ...Object.fromEntries([...definitions].map(([schema, name]) => [name, convert(schema)])),
    },
  };
}
