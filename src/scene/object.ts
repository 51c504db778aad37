import type { Mesh } from '../mesh/mesh.js';
import { endsBatch, type Steps } from '../slices.js';
import type { Material, MaterialChoice } from './schema/material.js';
import type { Placement } from './schema/scene.js';

export interface ObjectOptions extends Placement {
  /** For model readers: the file's own material for each part, which `material` and `parts` override. */
  fileMaterials?: ReadonlyMap<string, Material>;
}

/** A placed mesh, or a group of further objects. Change any field, and the next render shows it. */
export interface SceneObject extends ObjectOptions {
  mesh?: Mesh;
  objects?: SceneObject[];
  /** A group's own named materials, which its objects see before those of the scene round it. */
  materials?: Record<string, MaterialChoice>;
}

/** A shape as a scene file gives it: its name, its options, and the keys that every object has. */
export interface ShapeEntry extends Placement {
  shape: string;
  [option: string]: unknown;
}

/** What `new Scene` takes as an object. */
export type ObjectEntry = ShapeEntry | (Omit<SceneObject, 'objects'> & { objects?: readonly ObjectEntry[] });

let shapeBuilder = (entries: readonly ObjectEntry[]) => entries as SceneObject[];

/** The library's index supplies the shapes. The command needs none to show a model, and so starts without them. */
export function useShapeBuilder(builder: typeof shapeBuilder): void {
  shapeBuilder = builder;
}

/** The same objects, with a mesh in place of each shape. */
export const toSceneObjects = (entries: readonly ObjectEntry[]) => shapeBuilder(entries);

/** Goes through objects and groups breadth first. A group that is placed many times is opened once. */
export function* eachObject(objects: readonly SceneObject[]): Generator<SceneObject> {
  const groups = new Set([objects]);
  for (const group of groups) {
    for (const object of group) {
      yield object;
      if (object.objects) groups.add(object.objects);
    }
  }
}

/** As `eachObject`, for objects that need not have been checked. It stops, and gives true, once `test` does. */
export function* someObject(objects: readonly SceneObject[], test: (object: SceneObject) => boolean): Steps<boolean> {
  const groups = new Set([objects]);
  let visited = 0;
  for (const group of groups) {
    for (let index = 0; Array.isArray(group) && index < group.length; index++) {
      const object: SceneObject = group[index] ?? {};
      if (test(object)) return true;
      if (object.objects) groups.add(object.objects);
      if (endsBatch(visited++)) yield;
    }
  }
  return false;
}

/** Whether more than `max` meshes and groups are placed, which takes no longer than counting that many. */
export function placesMoreThan(objects: readonly SceneObject[], max: number): boolean {
  let placed = 0;
  const overflows = (group?: readonly SceneObject[]): boolean =>
    Array.isArray(group) && group.some((object) => ++placed > max || overflows(object?.objects));
  return overflows(objects);
}
