import { matchName } from '../../check/suggest.js';
import type { Field } from './field.js';

/** Gives a primitive's material, if it has one. */
export type MaterialChooser = (primitive: Field) => Field | undefined;

/** Chooses by the first of `wanted` that is among the file's `variants`. A primitive that it doesn't map keeps its own. */
export function materialChooser(variants: string[], wanted: readonly string[]): MaterialChooser {
  const [name] = wanted.flatMap((typed) => matchName(typed, variants) ?? []);
  const variant = variants.indexOf(name);
  const isChosen = (mapping: Field) =>
    mapping
      .get('variants')
      .items()
      .some((item) => item.integer() === variant);
  return (primitive) => {
    const mappings = variant < 0 ? [] : primitive.extension('KHR_materials_variants').get('mappings').items();
    const reference = (mappings.find(isChosen) ?? primitive).get('material');
    return reference.exists ? reference.follow('materials') : undefined;
  };
}
