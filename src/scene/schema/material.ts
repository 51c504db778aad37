import * as z from 'zod/mini';
import { cached } from '../../cached.js';
import { type Animated, animated } from './animated.js';
import { type MaterialParameters, materialParameters, type ParameterName } from './material-parameters.js';
import { either, field, linearColor, text } from './values.js';

type Row = MaterialParameters[ParameterName];

/** Numbers and colours may be tracks. */
type SchemaOf<Of extends Row> = Of extends { fallback: number | readonly number[] }
  ? z.ZodMiniType<Animated<z.output<Of['schema']>>, Animated<z.input<Of['schema']>>>
  : Of['schema'];

// Many rows share a schema, and each new one adds to the time that a program takes to start.
const animatedNumber = cached((schema: z.ZodMiniType) => animated('a number', schema));
const animatedColor = cached((schema: z.ZodMiniType) => animated('a CSS colour, [r, g, b]', schema));

function schemaOf(row: Row): z.ZodMiniType {
  if (!('fallback' in row)) return row.schema;
  if (typeof row.fallback === 'number') return animatedNumber(row.schema);
  return Array.isArray(row.fallback) ? animatedColor(row.schema) : row.schema;
}

const fields = Object.entries(materialParameters).map(([name, row]) => [
  name,
  field(
    schemaOf(row),
    'fallback' in row ? `${row.description} Default ${JSON.stringify(row.fallback)}.` : row.description,
  ),
]);

export const materialSchema = z.strictObject({
  base: field(text, 'The name of a material to start from, such as "gold", or "file" for the part\'s own.'),
  ...(Object.fromEntries(fields) as { [Name in ParameterName]: z.ZodMiniOptional<SchemaOf<MaterialParameters[Name]>> }),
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
