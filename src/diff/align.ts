// Two formats may hold one part in different units and axes. This finds how to put the old model in the new one's.
import { mat3, vec3 } from 'gl-matrix';
import { uprightMatrix } from '../formats/model-look.js';
import { Facet } from '../mesh/facet.js';
import type { Scene } from '../scene/scene.js';
import { metresIn, sizeOfUnit } from '../scene/units.js';
import type { Surface } from './surface.js';

/** What a model's file says of its coordinates. */
export type Convention = Pick<Scene, 'up' | 'unit'>;

export interface Alignment {
  /** From the old model's coordinates to the new one's: a turn, then a scale. */
  turn: number[];
  scale: number;
  /** The new model's, stated or guessed. */
  unit?: string;
  /** What was guessed. */
  warnings: string[];
}

/** A surface's centroid, and its standard deviation along each axis. Neither depends on how it is cut into triangles. */
interface Moments {
  mean: vec3;
  spread: vec3;
}

/** With a unit on one side only, sizes that are this close are taken to be in the same one. */
const MAX_GROWTH = 2;

export function align(before: Surface, after: Surface, from: Convention, to: Convention): Alignment {
  const alignment: Alignment = {
    turn: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    scale: 1,
    unit: to.unit ?? from.unit,
    warnings: [],
  };
  if (from.unit === to.unit && from.up === to.up) return alignment;
  if (before.triangles.length === 0 || after.triangles.length === 0) return alignment;
  const [old, now] = [momentsOf(before), momentsOf(after)];

  const growth = vec3.length(now.spread) / vec3.length(old.spread);
  const oldUnit = from.unit ?? (to.unit && guessUnit(to.unit, growth));
  const newUnit = to.unit ?? (from.unit && guessUnit(from.unit, 1 / growth));
  if (oldUnit && newUnit && oldUnit !== newUnit) {
    alignment.scale = sizeOfUnit(oldUnit) / sizeOfUnit(newUnit);
    alignment.unit = newUnit;
    const [which, guess] = from.unit ? ['new', newUnit] : ['old', oldUnit];
    if (!from.unit || !to.unit)
      alignment.warnings.push(`the ${which} model has no unit. By its size, that is the ${guess}`);
  }

  // Some exporters turn a model to suit the format's up axis, and others copy its coordinates.
  const turn = mat3.fromMat4(new Array(9), uprightMatrix(from.up, to.up)) as number[];
  const misfit = (matrix: number[]) => {
    const moved = (vector: vec3) =>
      vec3.scale([0, 0, 0], vec3.transformMat3([0, 0, 0], vector, matrix), alignment.scale);
    return (
      vec3.distance(moved(old.mean), now.mean) + vec3.distance(Array.from(moved(old.spread), Math.abs), now.spread)
    );
  };
  if (misfit(turn) < misfit(alignment.turn)) {
    alignment.turn = turn;
    alignment.warnings.push(
      `the old model was turned from ${from.up} up to ${to.up} up. Give --up to compare them unturned`,
    );
  }
  return alignment;
}

/** The unit that is nearest to `ratio` of the `known` one. If none is near, it is the model that has changed. */
function guessUnit(known: string, ratio: number): string {
  const error = (unit: string) => Math.abs(Math.log(sizeOfUnit(unit) / sizeOfUnit(known) / ratio));
  const nearest = [...metresIn.keys()].reduce((best, unit) => (error(unit) < error(best) ? unit : best));
  return error(known) > Math.log(MAX_GROWTH) && error(nearest) < Math.log(1.25) ? nearest : known;
}

function momentsOf({ vertices, triangles }: Surface): Moments {
  const facet = new Facet(vertices, triangles);
  // Measuring from a point of the surface keeps the digits of one that is far from the origin.
  const origin = vertices.subarray(3 * triangles[0]);
  const [sums, squares] = [new Float64Array(3), new Float64Array(3)];
  let area = 0;
  for (let first = 0; first < triangles.length; first += 3) {
    facet.measure(first);
    area += facet.area;
    for (let axis = 0; axis < 3; axis++) {
      const a = vertices[3 * triangles[first] + axis] - origin[axis];
      const b = vertices[3 * triangles[first + 1] + axis] - origin[axis];
      const c = vertices[3 * triangles[first + 2] + axis] - origin[axis];
      sums[axis] += (facet.area * (a + b + c)) / 3;
      squares[axis] += (facet.area * (a * a + b * b + c * c + a * b + b * c + c * a)) / 6;
    }
  }
  return {
    mean: Array.from(sums, (sum, axis) => origin[axis] + sum / area),
    spread: Array.from(sums, (sum, axis) => Math.sqrt(Math.max(0, squares[axis] / area - (sum / area) ** 2))),
  };
}
