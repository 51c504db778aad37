// The object that a camera follows: where its middle is, and how much room it takes up round that.
import { mat4 } from 'gl-matrix';
import { getOrMake } from '../../cached.js';
import { SceneError } from '../../check/check.js';
import { quote, suggest } from '../../check/suggest.js';
import { origin, plus, times } from '../../maths/vector.js';
import { diagonalOf, middleOf } from '../../mesh/bounds.js';
import type { Mesh } from '../../mesh/mesh.js';
import { meshDriverOf } from '../animation/drivers.js';
import { type Instant, start } from '../animation/instant.js';
import { applySteps, checkSteps, identity } from '../animation/transform.js';
import { eachObject, type SceneObject } from '../object.js';
import type { Vector } from '../snapshot.js';
import { footprintOf } from './footprint.js';
import { OutlineBuilder } from './outline.js';
import { maxStretch } from './stretch.js';
import { sampleFrames } from './sweep.js';

interface Placed {
  mesh: Mesh;
  matrix: Float64Array;
  /** In the mesh's own space, if a clip deforms it. */
  posed?: Float64Array;
}

/** The first of a checked scene's objects that has this name, where it is first placed. */
export class Followed {
  /** The groups round it, outermost first, and then itself. */
  private readonly chain: SceneObject[];

  constructor(objects: readonly SceneObject[], name: string) {
    const opened = new Set<readonly SceneObject[]>();
    const parentOf = new Map<SceneObject, SceneObject>();
    const names = new Set<string>();
    for (const object of eachObject(objects)) {
      if (object.name === name) {
        this.chain = [object];
        for (let up = parentOf.get(object); up; up = parentOf.get(up)) this.chain.unshift(up);
        if (this.place(start).length > 0) return;
        throw new SceneError(['camera', 'follow'], `${quote(name)} is an empty group, so there is nothing to follow.`);
      }
      if (object.name !== undefined) names.add(object.name);
      if (!object.objects || opened.has(object.objects)) continue;
      opened.add(object.objects);
      for (const inner of object.objects) getOrMake(parentOf, inner, () => object);
    }
    throw new SceneError(['camera', 'follow'], `no object is named ${quote(name)}. ${suggest(name, [...names])}`);
  }

  middleAt(instant: Instant): Vector {
    return middleOfAll(this.place(instant));
  }

  /** Its outline over the whole animation, as seen from its moving middle. */
  outline(frames: number, instantOf: (frame: number) => Instant): Float64Array {
    const pointsOf = ({ mesh, posed }: Placed) => posed ?? footprintOf(mesh).outline();
    const cost = this.place(instantOf(0)).reduce((sum, placed) => sum + pointsOf(placed).length / 3 + 8, 0);
    const outline = new OutlineBuilder();
    for (const frame of sampleFrames(frames, cost)) {
      const all = this.place(instantOf(frame));
      const centering = mat4.fromTranslation(new Float64Array(16), times(middleOfAll(all), -1));
      for (const placed of all) {
        outline.add(pointsOf(placed), mat4.multiply(placed.matrix, centering, placed.matrix) as Float64Array);
      }
    }
    return outline.finish();
  }

  private place(instant: Instant): Placed[] {
    const all: Placed[] = [];
    const visit = ({ mesh, objects = [], transform }: SceneObject, outer: Float64Array, depth: number): void => {
      const matrix = outer.slice();
      applySteps(matrix, checkSteps(transform), instant);
      if (mesh) all.push({ mesh, matrix, posed: meshDriverOf(mesh)?.outlineAt(instant) });
      for (const inner of depth < this.chain.length ? [this.chain[depth]] : objects) visit(inner, matrix, depth + 1);
    };
    visit(this.chain[0], identity, 1);
    return all;
  }
}

/** A mean, with big meshes counting for more. The middle of a box round them all would jump as they turn. */
function middleOfAll(all: readonly Placed[]): Vector {
  let [sum, total] = [origin, 0];
  for (const { mesh, matrix: m, posed } of all) {
    if (mesh.triangleCount === 0) continue;
    const [x, y, z] = posed ? meanOf(posed) : middleOf(mesh.bounds);
    const along = (axis: number) => m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];
    // What is scaled to nothing still has a place.
    const weight = (diagonalOf(mesh.bounds) * maxStretch(m)) ** 2 || 1e-150;
    sum = plus(sum, [along(0), along(1), along(2)], weight);
    total += weight;
  }
  return times(sum, 1 / (total || 1));
}

function meanOf(points: Float64Array): Vector {
  const sum: [number, number, number] = [0, 0, 0];
  for (let at = 0; at < points.length; at++) sum[at % 3] += points[at];
  return times(sum, 3 / points.length);
}
