import { type Accessor, checkShape, type Numbers } from './accessors.js';
import type { Field } from './field.js';

/** Primitives may share one long list of vertices, so each takes only those that it uses. */
export class UsedVertices {
  readonly first: number;
  readonly end: number;
  /** Set if they are so scattered that one for each corner is fewer than all from `first` to `end`. */
  private readonly scattered?: Uint32Array;

  /** Renumbers `triangles` to match what `take` gives. A morphed primitive takes a run, of which targets keep views. */
  constructor(triangles: Uint32Array, vertexCount: number, primitive: Field, isMorphed: boolean) {
    const { min, max } = rangeOf(triangles);
    const stray = min < 0 ? min >>> 0 : max;
    if (stray >= vertexCount) primitive.fail(`it uses vertex ${stray}, but there are ${vertexCount}`);
    [this.first, this.end] = [min, max + 1];
    if (max - min >= triangles.length && !isMorphed) {
      this.scattered = triangles.slice();
      for (let i = 0; i < triangles.length; i++) triangles[i] = i;
    } else if (min > 0) {
      for (let i = 0; i < triangles.length; i++) triangles[i] -= min;
    }
  }

  /** The accessor's entries for these vertices. They must be of one of the `sizes`. */
  take(accessor: Accessor, ...sizes: number[]): Numbers {
    const { first, end, scattered } = this;
    const { data, size } = checkShape(accessor, end, ...sizes);
    if (!scattered) return data.subarray(first * size, end * size);
    const taken = new Float32Array(scattered.length * size);
    for (let i = 0, to = 0; i < scattered.length; i++) {
      for (let k = 0; k < size; k++) taken[to++] = data[scattered[i] * size + k];
    }
    return taken;
  }
}

/** Signed numbers compare fastest, so an index of 2³¹ or more comes out negative. */
function rangeOf(indices: Uint32Array): { min: number; max: number } {
  let min = indices[0] | 0;
  let max = -1;
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i] | 0;
    if (index < min) min = index;
    if (index > max) max = index;
  }
  return { min, max };
}
