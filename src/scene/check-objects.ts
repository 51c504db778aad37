import { check, expected, type Path, SceneError } from '../check/check.js';
import { activeLimits, checkLimit } from '../limits.js';
import { Mesh } from '../mesh/mesh.js';
import { endsBatch, type Steps } from '../slices.js';
import type { SceneObject } from './object.js';
import { objectSchema } from './schema/scene.js';

interface Counts {
  instances: number;
  groups: number;
  depth: number;
}

/**
 * Checks how objects are put together, and counts the meshes that they place. A group is looked at once however
 * often it is placed, so a few groups that multiply into billions of instances are refused at once.
 */
export function* checkObjects(objects: readonly SceneObject[]): Steps<number> {
  const counted = new Map<readonly SceneObject[], Counts | 'open'>();
  const meshes = new Set<Mesh>();
  const path: PropertyKey[] = [];
  let visited = 0;

  function* count(group: readonly SceneObject[]): Steps<Counts> {
    const known = counted.get(group);
    if (known === 'open') throw new SceneError([...path], 'this group contains itself.');
    checkNesting(path.length / 2 + (known?.depth ?? 0), path);
    if (known) return known;
    if (!Array.isArray(group)) throw new SceneError([...path, 'objects'], expected('a list in [ ]', group));

    counted.set(group, 'open');
    const counts = { instances: 0, groups: 0, depth: 0 };
    const slot = path.push('objects', 0) - 1;
    for (let index = 0; index < group.length; index++) {
      if (endsBatch(visited++)) yield;
      path[slot] = index;
      const { mesh, objects } = checkFields(group[index], path);
      if (mesh) {
        meshes.add(mesh);
        counts.instances++;
      }
      if (!objects) continue;
      const inner = yield* count(objects);
      counts.instances += inner.instances;
      counts.groups += inner.groups + 1;
      counts.depth = Math.max(counts.depth, inner.depth + 1);
    }
    path.length -= 2;
    checkLimit('instances', counts.instances, 'placed meshes');
    checkLimit('groups', counts.groups, 'placed groups');
    counted.set(group, counts);
    return counts;
  }

  const { instances } = yield* count(objects);
  let triangles = 0;
  for (const mesh of meshes) triangles += mesh.triangleCount;
  checkLimit('triangles', triangles, 'distinct triangles in the scene');
  return instances;
}

export function checkNesting(depth: number, path: Path): void {
  if (depth > activeLimits.nesting)
    throw new SceneError([...path], `groups may nest ${activeLimits.nesting} deep at most.`);
}

/** Transforms and materials are checked where they are read. The schema is asked only if something looks wrong. */
export function checkFields(object: SceneObject, path: Path): SceneObject {
  if (!looksRight(object)) {
    if (isTable(object) && 'shape' in object) throw new SceneError([...path, 'shape'], shapeAdvice);
    check(objectSchema, object, path);
  }
  if (object.mesh instanceof Mesh === (object.objects === undefined)) return object;
  throw new SceneError([...path], 'needs either a Mesh as its "mesh", or "objects".');
}

function looksRight(object: SceneObject): boolean {
  if (!isTable(object)) return false;
  for (const key in object) if (!(key in objectSchema.shape)) return false;
  const { name = '', parts = noEntries, materials = noEntries, fileMaterials, castShadow = true } = object;
  return (
    typeof name === 'string' &&
    typeof castShadow === 'boolean' &&
    isTable(parts) &&
    isTable(materials) &&
    (!fileMaterials || fileMaterials instanceof Map)
  );
}

const shapeAdvice =
  'only a scene file or new Scene({ objects }) takes this. Here, give a mesh, as in scene.add(torus()).';
const noEntries = {};
const isTable = (value: unknown) => typeof value === 'object' && value !== null && !(Symbol.iterator in value);
