import { getOrMake } from '../../cached.js';
import { check, expected, type Path, SceneError, unknownKey } from '../../check/check.js';
import { nearestName } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import type { Mesh } from '../../mesh/mesh.js';
import { checkNesting } from '../../scene/check-objects.js';
import type { SceneObject } from '../../scene/object.js';
import type { Scene } from '../../scene/scene.js';
import { materialChoiceSchema } from '../../scene/schema/material.js';
import { materialTableSchema, placementSchema } from '../../scene/schema/scene.js';
import { shapes } from '../../shapes/index.js';
import { withSmoothing } from '../model-options.js';
import { checkOptions } from './check-options.js';
import { groupSchema, modelSchema, shapeNameSchema } from './file-schema.js';
import type { SideFiles } from './side-files.js';

type Entry = Record<string, unknown>;

/** A distinct shape, and the objects that will share its mesh. */
interface SharedShape {
  build(): Mesh;
  path: Path;
  objects: SceneObject[];
}

const kinds = ['shape', 'model', 'objects'];
const placementKeys = Object.keys(placementSchema.shape);

/** Turns a file's "objects" into a scene's. All are checked and counted before anything is loaded or built. */
export async function readObjects(entries: unknown[], sideFiles: SideFiles): Promise<SceneObject[]> {
  const sharedShapes = new Map<string, SharedShape>();
  const loads: (() => Promise<void>)[] = [];
  const models = new Set<Scene>();
  let triangles = 0;

  function countTriangles(count: number, path: Path): void {
    triangles += count;
    blame(path, () => checkLimit('triangles', triangles, 'distinct triangles in the scene'));
  }

  function readList(list: unknown[], parent: Path): SceneObject[] {
    checkNesting(parent.length / 2, parent);
    return list.map((entry, index) => readObject(entry as Entry, [...parent, 'objects', index]));
  }

  function readObject(entry: Entry, path: Path): SceneObject {
    const kind = kindOf(entry, path);
    const object: SceneObject & Entry = {};
    const rest: Entry = {};
    for (const key in entry) (placementKeys.includes(key) ? object : rest)[key] = entry[key];

    if (kind === 'shape') shareShape(rest, path).objects.push(object);
    else if (kind === 'objects') object.objects = readList(check(groupSchema, rest, path).objects, path);
    else {
      const { model: reference, ...choices } = check(modelSchema, rest, path);
      loads.push(async () => placeModel(object, await sideFiles.model(reference, choices, [...path, 'model']), path));
    }
    readMaterials(object, path);
    return object;
  }

  function shareShape({ shape: typed, ...given }: Entry, path: Path): SharedShape {
    const name = check(shapeNameSchema, typed, [...path, 'shape']);
    const shape = shapes[name].recipe;
    const keys = Object.keys(shape.options.shape);
    const stray = Object.keys(given).find((key) => !keys.includes(key));
    if (stray !== undefined) throw new SceneError([...path, stray], unknownKey(stray, [...keys, ...placementKeys]));

    const options = checkOptions(shape.options, given, path);
    return getOrMake(sharedShapes, name + JSON.stringify(options), () => {
      const count = blame(path, () => shape.countTriangles(options));
      countTriangles(count, path);
      return { build: () => shape.build(options), path, objects: [] };
    });
  }

  function placeModel(object: SceneObject, model: Scene, path: Path): void {
    Object.assign(object, { objects: model.objects, materials: model.materials });
    if (models.has(model)) return;
    models.add(model);
    for (const mesh of model.meshes) countTriangles(mesh.triangleCount, path);
  }

  function readMaterials({ material, parts }: SceneObject, path: Path): void {
    const fill = (choice: unknown, ...keys: string[]) => {
      if (typeof choice === 'object') loads.push(() => sideFiles.fillTextures(choice, [...path, ...keys]));
    };
    if (material !== undefined) check(materialChoiceSchema, material, [...path, 'material']);
    if (parts !== undefined) check(materialTableSchema, parts, [...path, 'parts']);
    fill(material, 'material');
    for (const name in parts) fill(parts[name], 'parts', name);
  }

  const objects = readList(entries, []);
  for (const load of loads) await load();
  for (const shared of sharedShapes.values()) {
    const mesh = withSmoothing(blame(shared.path, shared.build), sideFiles.choices);
    for (const object of shared.objects) object.mesh = mesh;
  }
  return objects;
}

function kindOf(entry: Entry, path: Path): string {
  if (typeof entry !== 'object' || entry === null || Array.isArray(entry)) {
    throw new SceneError(path, expected('an object, such as { "shape": "torus" }', entry));
  }
  const [kind, another] = kinds.filter((key) => key in entry);
  if (another) throw new SceneError(path, `has both "${kind}" and "${another}". Make them two objects.`);
  if (kind) return kind;
  const misspelt = Object.keys(entry).find((key) => nearestName(key, kinds));
  if (misspelt) throw new SceneError([...path, misspelt], unknownKey(misspelt, kinds));
  throw new SceneError(path, 'needs a "shape", a "model" or its own "objects".');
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
