// EXT_mesh_gpu_instancing: many copies of a node's mesh, each with its own transform.
import { mat4, quat } from 'gl-matrix';
import type { SceneObject } from '../../scene/object.js';
import type { TransformStep } from '../../scene/schema/transform.js';
import { checkShape } from './accessors.js';
import type { Field } from './field.js';
import type { PrimitiveReader } from './primitive.js';

const referencesOf = (node: Field): Field[] => {
  const attributes = node.extension('EXT_mesh_gpu_instancing').get('attributes');
  return attributes.exists ? ['TRANSLATION', 'ROTATION', 'SCALE'].map((name) => attributes.get(name)) : [];
};

export function countCopies(node: Field): number | undefined {
  const reference = referencesOf(node).find(({ exists }) => exists);
  return reference?.follow('accessors').get('count').integer();
}

/** The same for nodes whose copies lie alike. */
export const layoutOf = (node: Field): string => JSON.stringify(referencesOf(node).map(({ value }) => value));

/** An object for each copy of each of `contents`. */
export async function readCopies(node: Field, contents: SceneObject[], primitives: PrimitiveReader) {
  const count = countCopies(node) ?? 0;
  const [translations, rotations, scales] = referencesOf(node);
  /** Gives a function that reads a copy's entry, always into the same array. */
  const column = async (reference: Field, entry: number[]) => {
    const accessor = await primitives.follow(reference);
    if (!accessor) return () => entry;
    const { data, size, field } = checkShape(accessor, count, entry.length);
    if (!data.every(Number.isFinite)) field.fail('it holds a value that is not a finite number');
    // A quaternion in bytes can't quite have length 1, and would stretch what it turns.
    const isQuantisedTurn = reference === rotations && field.get('normalized').value === true;
    return (copy: number) => {
      for (let i = 0; i < size; i++) entry[i] = data[copy * size + i];
      return isQuantisedTurn ? (quat.normalize(entry, entry) as number[]) : entry;
    };
  };
  const translation = await column(translations, [0, 0, 0]);
  const rotation = await column(rotations, [0, 0, 0, 1]);
  const scale = await column(scales, [1, 1, 1]);
  const matrix = Array.from(mat4.create());
  const stepOf = (copy: number): TransformStep => {
    if (!rotations.exists && !scales.exists)
      return { translate: translation(copy).slice() as [number, number, number] };
    mat4.fromRotationTranslationScale(matrix, rotation(copy), translation(copy), scale(copy));
    return { matrix: matrix.slice() };
  };

  const objects: SceneObject[] = [];
  for (const { mesh, fileMaterials } of contents) {
    for (let copy = 0; copy < count; copy++) objects.push({ mesh, fileMaterials, transform: [stepOf(copy)] });
  }
  return objects;
}
