// What a model file offers besides its shape. It is noted beside the model's list of objects, so that it is still found
// once that list has become a group in another scene.
import { eachObject, type SceneObject } from './object.js';
import type { Rgb } from './snapshot.js';

/** A camera or a light. It faces along its own −z, with +y up. */
interface Placed {
  name: string;
  /** To the model's axes, column-major. */
  matrix: Float64Array;
  /** Whether any of the model's clips moves it. It stays in its rest pose all the same. */
  isAnimated?: boolean;
}

export interface FileCamera extends Placed {
  /** The name of its node, by which it may be chosen too. */
  alias: string;
  /** As the keys of a scene's camera. */
  lens: { fov?: number; orthographic?: number; aspect?: number };
}

export interface FileLight extends Placed {
  type: 'directional' | 'point' | 'spot';
  color: Rgb;
  /** In lux if it is directional, and otherwise candela. */
  intensity: number;
  /** The distance past which it should give nothing. */
  range: number;
  /** A spot's, as in a scene's lights. */
  cone?: { angle: number; softness: number };
}

export interface Inventory {
  /** The file's, without its folders. */
  name?: string;
  variants: string[];
  cameras: FileCamera[];
  lights: FileLight[];
  /** The unit of its coordinates, and the one that the file states. They differ if the reader converts. */
  units?: { unit: string; fileUnit: string | null };
}

export const inventories = new WeakMap<readonly SceneObject[], Inventory>();

/** The inventories of all the models among `objects`, joined. A model counts once, however often it is placed. */
export function inventoryOf(objects: readonly SceneObject[]): Inventory {
  const found = new Set([inventories.get(objects)]);
  for (const object of eachObject(objects)) if (object.objects) found.add(inventories.get(object.objects));
  const all = [...found].flatMap((inventory) => inventory ?? []);
  return {
    variants: [...new Set(all.flatMap(({ variants }) => variants))],
    cameras: all.flatMap(({ cameras }) => cameras),
    lights: all.flatMap(({ lights }) => lights),
  };
}
