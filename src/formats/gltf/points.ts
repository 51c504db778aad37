import { checkLimit } from '../../limits.js';
import type { SceneObject } from '../../scene/object.js';
import type { Material } from '../../scene/schema/material.js';
import { toPointObjects } from '../points.js';
import { type Accessor, checkShape } from './accessors.js';
import type { Field } from './field.js';
import { type PrimitiveReader, toRgba } from './primitive.js';

/** Reads a primitive whose mode is POINTS. */
export async function readPoints(
  primitive: Field,
  reader: PrimitiveReader,
  material?: Material,
): Promise<SceneObject[]> {
  const attributes = primitive.get('attributes');
  const count = attributes.get('POSITION').follow('accessors').get('count').integer();
  checkLimit('points', count, `points in ${primitive.file}`);
  const attribute = async (name: string, ...sizes: number[]) => {
    const accessor = await reader.follow(attributes.get(name));
    return accessor && checkShape(accessor, count, ...sizes);
  };
  const positions = (await attribute('POSITION', 3)) as Accessor;
  const [normals, coords, colors] = [
    await attribute('NORMAL', 3),
    await attribute('TEXCOORD_0', 2),
    await attribute('COLOR_0', 3, 4),
  ];
  const listed = await reader.follow(primitive.get('indices'));
  const indices = listed && Uint32Array.from(checkShape(listed, 0, 1).data);
  const stray = indices?.find((index) => index >= count);
  if (stray !== undefined) primitive.fail(`it uses vertex ${stray}, but there are ${count}`);
  const cloud = {
    vertices: new Float64Array(positions.data),
    normals: normals && new Float64Array(normals.data),
    textureCoords: coords && new Float32Array(coords.data),
    colors: colors && toRgba(colors.data, colors.size),
  };
  return toPointObjects(cloud, { name: primitive.file }, { indices, material });
}
