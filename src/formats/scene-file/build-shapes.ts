import { type Path, SceneError } from '../../check/check.js';
import { limits } from '../../limits.js';
import type { ObjectEntry, SceneObject } from '../../scene/object.js';
import { allShapes } from '../../shapes/all-shapes.js';
import { ShapeCache, splitEntry } from './shape-cache.js';

/**
 * Builds the shapes among objects that a script wrote as in a scene file. What was given is never changed, and a list
 * with no shape in it stays the very same list. Whatever else is wrong is left for the scene's own checks.
 */
export function buildShapes(entries: readonly ObjectEntry[]): SceneObject[] {
  let shapes: ShapeCache | undefined;
  const lists = new Map<unknown, SceneObject[]>();
  const path: PropertyKey[] = [];

  function readList(list: SceneObject[]): SceneObject[] {
    if (!Array.isArray(list) || path.length > 2 * limits.nesting) return list;
    const known = lists.get(list);
    if (known) return known;
    lists.set(list, list);
    const slot = path.push('objects', 0) - 1;
    const objects = list.map((entry, index) => {
      path[slot] = index;
      return readObject(entry);
    });
    path.length -= 2;
    if (objects.some((object, index) => object !== list[index])) lists.set(list, objects);
    return lists.get(list) as SceneObject[];
  }

  function readObject(entry: SceneObject): SceneObject {
    if (typeof entry !== 'object' || entry === null) return entry;
    if ('model' in entry) refuseModel([...path, 'model']);
    if ('shape' in entry) {
      const [object, rest] = splitEntry({ ...entry });
      shapes ??= new ShapeCache(allShapes);
      shapes.add(object, rest, [...path]);
      return object;
    }
    const objects = entry.objects && readList(entry.objects);
    return objects === entry.objects ? entry : { ...entry, objects };
  }

  const objects = readList(entries as SceneObject[]);
  shapes?.build();
  return objects;
}

function refuseModel(path: Path): never {
  throw new SceneError(path, 'new Scene reads no files. Use scene.add(await loadModel(path)), or parseScene.');
}
