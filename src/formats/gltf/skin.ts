import { mat4 } from 'gl-matrix';
import type { Geometry } from '../geometry.js';
import type { Numbers } from './accessors.js';
import type { Field } from './field.js';

/** Linear blend skinning. Each of `influences` gives every vertex four more joints. */
export function applySkin(
  { vertices, normals, tangents }: Geometry,
  joints: Float64Array[],
  influences: [joints: Numbers, weights: Numbers][],
  primitive: Field,
): void {
  const blend = new Float64Array(16);
  for (let vertex = 0; 3 * vertex < vertices.length; vertex++) {
    blend.fill(0);
    for (const [which, weights] of influences) {
      for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
        if (weights[i] === 0) continue;
        const joint =
          joints[which[i]] ?? primitive.fail(`it uses joint ${which[i]}, but its skin has ${joints.length}`);
        for (let cell = 0; cell < 16; cell++) blend[cell] += weights[i] * joint[cell];
      }
    }
    if (blend[15] === 0) continue;
    move(vertices, 3 * vertex, blend, 1);
    if (tangents) {
      move(tangents, 4 * vertex, blend, 0);
      if (mat4.determinant(blend) < 0) tangents[4 * vertex + 3] *= -1;
    }
    if (!normals || !mat4.invert(blend, blend)) continue;
    // Under an uneven scale, only the inverse transpose keeps normals at right angles to the surface.
    mat4.transpose(blend, blend);
    move(normals, 3 * vertex, blend, 0);
  }
}

/** The last cell of the blend is the sum of the weights, which files often leave a little off 1. */
function move(values: Float32Array | Float64Array, at: number, blend: Float64Array, w: number): void {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  for (let row = 0; row < 3; row++) {
    values[at + row] = (blend[row] * x + blend[4 + row] * y + blend[8 + row] * z + blend[12 + row] * w) / blend[15];
  }
}
