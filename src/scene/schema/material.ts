import * as z from 'zod/mini';
import { type MaterialParameters, materialParameters, type ParameterName } from './material-parameters.js';
import { either, field, linearColor, text } from './values.js';

const fields = Object.entries(materialParameters).map(([name, row]) => [
  name,
  field(
    row.schema,
    'fallback' in row ? `${row.description} Default ${JSON.stringify(row.fallback)}.` : row.description,
  ),
]);

export const materialSchema = z.strictObject({
  base: field(text, 'The name of a material to start from, such as "gold".'),
  ...(Object.fromEntries(fields) as { [Name in ParameterName]: z.ZodMiniOptional<MaterialParameters[Name]['schema']> }),
});

export const materialChoiceSchema = either("a material's name, a colour or a material", [
  text,
  linearColor,
  materialSchema,
]);

/** glTF's metallic-roughness material, such as `{ color: 'hotpink', roughness: 0.3 }`. */
export type Material = z.input<typeof materialSchema>;
/** A material, the name of one, or a colour. */
export type MaterialChoice = z.input<typeof materialChoiceSchema>;
export type Texture = NonNullable<Material['texture']>;
export type CheckedMaterial = z.output<typeof materialSchema>;
