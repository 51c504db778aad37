import { SceneError } from '../check/check.js';
import { largest } from '../check/numbers.js';
import { meshDriverOf } from './animation/drivers.js';
import type { Instant } from './animation/instant.js';
import { applySteps, checkSteps, identity } from './animation/transform.js';
import { checkObjects } from './check-objects.js';
import { MaterialAssigner, type Styling } from './materials/assign-materials.js';
import { MaterialScope } from './materials/material-scope.js';
import type { SceneObject } from './object.js';
import type { Scene } from './scene.js';
import type { MaterialChoice } from './schema/material.js';
import type { Instance } from './snapshot.js';

/** What a group passes down to its objects. */
interface Inherited {
  matrix: Readonly<Float64Array>;
  scope: MaterialScope;
  styling?: Styling;
  name?: string;
}

/**
 * Flattens a scene's groups into the meshes that they place at an instant, in the order written. Every part takes
 * `override`, if that is given.
 */
export function instancesAt(scene: Scene, instant: Instant, override?: MaterialChoice): Instance[] {
  const matrices = new ArrayBuffer(checkObjects(scene.objects) * identity.byteLength);
  const instances: Instance[] = [];
  const path: PropertyKey[] = [];
  const forAll =
    override === undefined ? undefined : new MaterialScope({}, instant).resolve(override, () => ['material']);
  const assigner = new MaterialAssigner(path, forAll);
  const groupMatrices: Float64Array[] = [];

  function place(objects: readonly SceneObject[], outer: Inherited): void {
    const slot = path.push('objects', 0) - 1;
    groupMatrices[slot] ??= new Float64Array(16);
    for (let index = 0; index < objects.length; index++) {
      path[slot] = index;
      const object = objects[index];
      const { mesh, name = outer.name } = object;
      const matrix = mesh
        ? new Float64Array(matrices, instances.length * identity.byteLength, 16)
        : groupMatrices[slot];
      matrix.set(outer.matrix);
      applySteps(matrix, checkSteps(object.transform, path), instant);
      if (!isInRange(matrix))
        throw new SceneError([...path, 'transform'], `moves or scales by more than ${largest.toExponential()}.`);

      const scope = object.materials ? outer.scope.extend(object.materials, path) : outer.scope;
      // The names in a group's own "material" and "parts" were written outside it.
      const styling = assigner.style(object, outer.scope, outer.styling);
      if (mesh) {
        const materials = assigner.materialsOf(mesh, object, styling);
        instances.push({ mesh: meshDriverOf(mesh)?.at(instant) ?? mesh, matrix, materials, name });
      } else place(object.objects ?? [], { matrix, scope, styling, name });
    }
    path.length -= 2;
  }

  place(scene.objects, { matrix: identity, scope: new MaterialScope(scene.materials, instant) });
  return instances;
}

function isInRange(matrix: Float64Array): boolean {
  for (let index = 0; index < 16; index++) if (!(Math.abs(matrix[index]) <= largest)) return false;
  return true;
}
