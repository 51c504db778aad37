// What surface a cloud's points lie on, by principal component analysis of each one's nearest neighbours (Hoppe et al., 1992).
import { mat3, vec3 } from 'gl-matrix';
import { KdTree } from './kd-tree.js';

const NEIGHBORS = 16;
/** Past this many, runs of near points share a neighbourhood. They are then far smaller than a pixel. */
const MAX_NEIGHBORHOODS = 400_000;
/** A neighbourhood is flat if its variance along the normal is under this share of the least along the plane. */
const FLAT = 0.25;
/** A stray point is far from all others, so spacings are capped at this many times a wide one. */
const MAX_SPREAD = 1.5;
const WIDE_QUANTILE = 0.95;

export interface Neighborhoods {
  /** How many points, in the order given back, share each. */
  stride: number;
  normals: Float32Array;
  /** The side of the square that a point has to itself. */
  spacings: Float32Array;
  flatShare: number;
}

/** `order` lists the points to use, which must be distinct. It is sorted so that near points lie close together. */
export function findNeighborhoods(positions: Float64Array, order: Uint32Array): Neighborhoods {
  const tree = new KdTree(positions, order, NEIGHBORS);
  const stride = Math.min(Math.ceil(order.length / MAX_NEIGHBORHOODS), NEIGHBORS / 2);
  const count = Math.ceil(order.length / stride);
  const normals = new Float32Array(3 * count);
  const spacings = new Float32Array(count);
  let flatCount = 0;
  for (let i = 0; i < count; i++) {
    tree.search(Math.min(i * stride + (stride >> 1), order.length - 1));
    const squaredRadius = tree.squaredDistances[tree.nearest.length - 1];
    spacings[i] = Math.sqrt((Math.PI * squaredRadius) / tree.nearest.length);
    measureCovariance(tree, 1 / Math.sqrt(squaredRadius));
    if (fitPlane()) flatCount++;
    for (let axis = 0; axis < 3; axis++) normals[3 * i + axis] = normal[axis];
  }
  const max = MAX_SPREAD * spacings.slice().sort()[Math.floor(WIDE_QUANTILE * count)];
  return { stride, normals, spacings: spacings.map((spacing) => Math.min(spacing, max)), flatShare: flatCount / count };
}

const covariance = new Float64Array(9);
const adjugate = new Float64Array(9);
const normal = new Float64Array(3);
const spread = new Float64Array(3);

function measureCovariance({ points, nearest }: KdTree, scale: number): void {
  const from = 3 * nearest[0];
  let [sumX, sumY, sumZ] = [0, 0, 0];
  covariance.fill(0);
  for (let i = 1; i < nearest.length; i++) {
    const x = (points[3 * nearest[i]] - points[from]) * scale;
    const y = (points[3 * nearest[i] + 1] - points[from + 1]) * scale;
    const z = (points[3 * nearest[i] + 2] - points[from + 2]) * scale;
    sumX += x;
    sumY += y;
    sumZ += z;
    addOuterProduct(x, y, z, 1);
  }
  addOuterProduct(sumX, sumY, sumZ, -1 / nearest.length);
}

function addOuterProduct(x: number, y: number, z: number, weight: number): void {
  covariance[0] += weight * x * x;
  covariance[4] += weight * y * y;
  covariance[8] += weight * z * z;
  covariance[1] = covariance[3] += weight * x * y;
  covariance[2] = covariance[6] += weight * x * z;
  covariance[5] = covariance[7] += weight * y * z;
}

/** Sets `normal` to the direction of least variance, by inverse iteration. Gives whether the points lie near that plane. */
function fitPlane(): boolean {
  mat3.adjoint(adjugate, covariance);
  const column = adjugate[0] > Math.max(adjugate[4], adjugate[8]) ? 0 : adjugate[4] > adjugate[8] ? 3 : 6;
  vec3.normalize(normal, vec3.set(normal, adjugate[column], adjugate[column + 1], adjugate[column + 2]));
  for (let round = 0; round < 2; round++) vec3.normalize(normal, vec3.transformMat3(normal, normal, adjugate));
  if (!(vec3.squaredLength(normal) > 0.5)) {
    // Points on a line have no plane.
    vec3.set(normal, 1 / 3, 2 / 3, 2 / 3);
    return false;
  }
  // The other two variances follow from the traces of the matrix and its adjugate.
  const least = vec3.dot(normal, vec3.transformMat3(spread, normal, covariance));
  const sum = covariance[0] + covariance[4] + covariance[8] - least;
  const product = adjugate[0] + adjugate[4] + adjugate[8] - least * sum;
  const middle = (sum - Math.sqrt(Math.max(0, sum * sum - 4 * product))) / 2;
  return least < FLAT * middle && middle > 1e-3 * sum;
}
