import { mat3, mat4 } from 'gl-matrix';
import { MeshrayError } from '../error.js';
import { axes, length, times, toRadians, unit, type Vector } from '../maths/vector.js';

export type Axis = 'x' | 'y' | 'z' | Vector;

/** The column-major matrix that turns by `degrees`, by the right-hand rule, round an axis through `about`. */
export function rotationMatrix(degrees: number, axis: Axis, about: Vector = [0, 0, 0]): Float64Array {
  const direction = typeof axis === 'string' ? axes[axis] : axis;
  if (direction?.length !== 3 || !(length(direction) > 0)) {
    throw new MeshrayError(`cannot rotate about ${JSON.stringify(axis)}: give "x", "y", "z" or a direction [x, y, z]`);
  }
  const matrix = new Float64Array(16);
  mat4.fromTranslation(matrix, about);
  mat4.rotate(matrix, matrix, toRadians(degrees), unit(direction));
  mat4.translate(matrix, matrix, times(about, -1));
  return matrix;
}

/** What a 4×4 matrix does to directions, normals and sidedness. */
export function analyseMatrix(matrix: ArrayLike<number>) {
  const values = Float64Array.from(matrix);
  if (values.length !== 16 || !values.every(Number.isFinite)) {
    throw new MeshrayError(
      'cannot transform the mesh: every angle, offset, factor or matrix entry must be a finite number',
    );
  }
  if ([0, 0, 0, 1].some((expected, column) => Math.abs(values[4 * column + 3] - expected) > 1e-6)) {
    throw new MeshrayError('cannot transform the mesh: the matrix must be column-major, with a last row of 0, 0, 0, 1');
  }
  const linear = new Float64Array(9);
  mat3.fromMat4(linear, values);
  const mirrors = mat3.determinant(linear) < 0;

  // The cofactors are the inverse transpose times the determinant, and exist even when a scale is zero.
  const forNormals = new Float64Array(9);
  mat3.transpose(forNormals, mat3.adjoint(forNormals, linear));
  if (mirrors) mat3.multiplyScalar(forNormals, forNormals, -1);

  return { linear, offset: values.subarray(12, 15), forNormals, mirrors, keepsShape: keepsAngles(linear) };
}

/** Whether the columns are at right angles and of one length, which is not zero. */
function keepsAngles(linear: Float64Array): boolean {
  const products = new Float64Array(9);
  mat3.multiply(products, mat3.transpose(products, linear), linear);
  return products.every((value, i) => Math.abs(value / products[0] - (i % 4 === 0 ? 1 : 0)) < 1e-12);
}
