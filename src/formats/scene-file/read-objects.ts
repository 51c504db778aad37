import { check, expected, type Path, SceneError, unknownKey } from '../../check/check.js';
import { nearestName } from '../../check/suggest.js';
import { checkNesting } from '../../scene/check-objects.js';
import type { SceneObject } from '../../scene/object.js';
import type { Scene } from '../../scene/scene.js';
import { materialChoiceSchema } from '../../scene/schema/material.js';
import { materialTableSchema } from '../../scene/schema/scene.js';
import { shapes } from '../../shapes/index.js';
import { withSmoothing } from '../model-options.js';
import { groupSchema, modelSchema } from './file-schema.js';
import { type Entry, ShapeCache, splitEntry } from './shape-cache.js';
import type { SideFiles } from './side-files.js';

const kinds = ['shape', 'model', 'objects'];

/** A `model` object, and the model that it places. */
export interface PlacedModel {
  object: SceneObject;
  model: Scene;
  upright?: boolean;
}

/** Turns a file's "objects" into a scene's. All are checked and counted before anything is loaded or built. */
export async function readObjects(
  entries: unknown[],
  sideFiles: SideFiles,
): Promise<{ objects: SceneObject[]; placed: PlacedModel[] }> {
  const table = usesOnlyCommonShapes(entries) ? shapes : (await import('../../shapes/all-shapes.js')).allShapes;
  const cache = new ShapeCache(table);
  const loads: (() => Promise<void>)[] = [];
  const models = new Set<Scene>();
  const placed: PlacedModel[] = [];

  function readList(list: unknown[], parent: Path): SceneObject[] {
    checkNesting(parent.length / 2, parent);
    return list.map((entry, index) => readObject(entry as Entry, [...parent, 'objects', index]));
  }

  function readObject(entry: Entry, path: Path): SceneObject {
    const kind = kindOf(entry, path);
    const [object, rest] = splitEntry(entry);

    if (kind === 'shape') readFiles(cache.add(object, rest, path), path);
    else if (kind === 'objects') object.objects = readList(check(groupSchema, rest, path).objects, path);
    else {
      const { model: reference, upright, ...choices } = check(modelSchema, rest, path);
      loads.push(async () =>
        placeModel({ object, upright, model: await sideFiles.model(reference, choices, [...path, 'model']) }, path),
      );
    }
    readMaterials(object, path);
    return object;
  }

  function readFiles(options: Entry, path: Path): void {
    if (options.font ?? options.svg) loads.push(() => sideFiles.fillOutlines(options, path));
  }

  function placeModel(placing: PlacedModel, path: Path): void {
    const { object, model } = placing;
    placed.push(placing);
    Object.assign(object, { objects: model.objects, materials: model.materials });
    if (models.has(model)) return;
    models.add(model);
    for (const mesh of model.meshes) cache.countTriangles(mesh.triangleCount, path);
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
  cache.build((mesh) => withSmoothing(mesh, sideFiles.choices));
  return { objects, placed };
}

/** The parser has already bounded how deep this goes. */
function usesOnlyCommonShapes(list: unknown): boolean {
  const isCommon = (entry: Entry | null) =>
    entry?.shape === undefined
      ? usesOnlyCommonShapes(entry?.objects)
      : typeof entry.shape === 'string' && Object.hasOwn(shapes, entry.shape);
  return !Array.isArray(list) || list.every(isCommon);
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
