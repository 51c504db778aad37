import { getOrMake } from '../../cached.js';
import { check, type Path, SceneError, unknownKey } from '../../check/check.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import type { Mesh } from '../../mesh/mesh.js';
import type { SceneObject } from '../../scene/object.js';
import { placementSchema } from '../../scene/schema/scene.js';
import { choice } from '../../scene/schema/values.js';
import type { Shape } from '../../shapes/shape.js';
import { checkOptions } from './check-options.js';

export type Entry = Record<string, unknown>;

/** A distinct shape, and the objects that will share its mesh. */
interface SharedShape {
  recipe: Shape['recipe'];
  options: Entry;
  path: Path;
  objects: SceneObject[];
}

const placementKeys = Object.keys(placementSchema.shape);

/** Parts an entry into the keys that every object has, and those of its own kind. */
export function splitEntry(entry: Entry): [object: SceneObject, rest: Entry] {
  const [object, rest]: Entry[] = [{}, {}];
  for (const key in entry) (placementKeys.includes(key) ? object : rest)[key] = entry[key];
  return [object, rest];
}

/** Gathers a scene's shapes, so that equal ones share a mesh, and all are checked and counted before any is built. */
export class ShapeCache {
  private readonly shared = new Map<string, SharedShape>();
  private readonly fileNumbers = new Map<unknown, number>();
  private readonly nameSchema;
  private triangles = 0;

  constructor(private readonly shapes: Record<string, Shape>) {
    this.nameSchema = choice(Object.keys(shapes));
  }

  /** Notes that `object` takes this shape. Gives the checked options, which may be changed until `build`. */
  add(object: SceneObject, { shape: typed, ...given }: Entry, path: Path): Entry {
    const name = check(this.nameSchema, typed, [...path, 'shape']);
    const { recipe } = this.shapes[name];
    const keys = Object.keys(recipe.options.shape);
    const stray = Object.keys(given).find((key) => !keys.includes(key));
    if (stray !== undefined) throw new SceneError([...path, stray], unknownKey(stray, [...keys, ...placementKeys]));

    const options = checkOptions(recipe.options, given, path);
    const shared = getOrMake(this.shared, name + this.signatureOf(options), () => {
      this.countTriangles(
        blame(path, () => recipe.countTriangles?.(options) ?? 0),
        path,
      );
      return { recipe, options, path, objects: [] };
    });
    shared.objects.push(object);
    return shared.options;
  }

  countTriangles(count: number, path: Path): void {
    this.triangles += count;
    blame(path, () => checkLimit('triangles', this.triangles, 'distinct triangles in the scene'));
  }

  /** Gives each object its mesh. */
  build(finish = (mesh: Mesh) => mesh): void {
    for (const { recipe, options, path, objects } of this.shared.values()) {
      const mesh = finish(blame(path, () => recipe.build(options)));
      if (!recipe.countTriangles) this.countTriangles(mesh.triangleCount, path);
      for (const object of objects) object.mesh = mesh;
    }
  }

  /** A decoded font or drawing is equal only to itself. */
  private signatureOf(options: Entry): string {
    const isFile = (value: unknown) => typeof value === 'object' && !Array.isArray(value);
    const numberOf = (file: unknown) => getOrMake(this.fileNumbers, file, () => this.fileNumbers.size);
    return JSON.stringify(
      Object.entries(options).map(([key, value]) => [key, isFile(value) ? numberOf(value) : value]),
    );
  }
}

/** Gives a place to the errors of code that knows nothing of files. Those about one item, as "vertices[7] …", get its. */
function blame<Result>(path: Path, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof MeshrayError)) throw error;
    const item = /^(\w+)\[(\d+)\] (.*)/.exec(error.message);
    throw item ? new SceneError([...path, item[1], Number(item[2])], item[3]) : new SceneError(path, error.message);
  }
}
