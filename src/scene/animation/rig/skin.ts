import { mat4 } from 'gl-matrix';
import type { Pose } from './pose.js';
import type { Skin, VertexData } from './rig.js';

/** V8 compiles a function that is called often sooner, and better, than one long loop. */
const BATCH = 256;

/** Linear blend skinning, in place. */
export function applySkin(data: VertexData, skin: Skin, pose: Pose): void {
  const matrices = jointMatrices(skin, pose);
  const count = data.vertices.length / 3;
  for (let start = 0; start < count; start += BATCH) {
    skinVertices(data, skin, matrices, start, Math.min(count, start + BATCH));
  }
}

/** From the bind pose to the posed model, for each joint. */
function jointMatrices({ joints, inverseBindMatrices }: Skin, pose: Pose): Float64Array {
  const matrices = new Float64Array(16 * joints.length);
  const inverseBind = mat4.identity(new Float64Array(16));
  for (const [joint, node] of joints.entries()) {
    if (inverseBindMatrices) for (let i = 0; i < 16; i++) inverseBind[i] = inverseBindMatrices[16 * joint + i];
    mat4.multiply(matrices.subarray(16 * joint), pose.worldMatrix(node), inverseBind);
  }
  return matrices;
}

function skinVertices(data: VertexData, skin: Skin, matrices: Float64Array, start: number, end: number): void {
  const { vertices, normals, tangents } = data;
  const { influences, jointIndices, weights } = skin;
  for (let vertex = start; vertex < end; vertex++) {
    // The blended matrix has the columns a, b and c, and the translation d.
    // biome-ignore format: one column a line
    let aX = 0, aY = 0, aZ = 0,
      bX = 0, bY = 0, bZ = 0,
      cX = 0, cY = 0, cZ = 0,
      dX = 0, dY = 0, dZ = 0;
    let total = 0;
    for (let i = influences * vertex; i < influences * (vertex + 1); i++) {
      const weight = weights[i];
      if (weight === 0) continue;
      const at = 16 * jointIndices[i];
      total += weight;
      aX += weight * matrices[at];
      aY += weight * matrices[at + 1];
      aZ += weight * matrices[at + 2];
      bX += weight * matrices[at + 4];
      bY += weight * matrices[at + 5];
      bZ += weight * matrices[at + 6];
      cX += weight * matrices[at + 8];
      cY += weight * matrices[at + 9];
      cZ += weight * matrices[at + 10];
      dX += weight * matrices[at + 12];
      dY += weight * matrices[at + 13];
      dZ += weight * matrices[at + 14];
    }
    if (total === 0) continue;

    const at = 3 * vertex;
    const x = vertices[at];
    const y = vertices[at + 1];
    const z = vertices[at + 2];
    vertices[at] = (aX * x + bX * y + cX * z + dX) / total;
    vertices[at + 1] = (aY * x + bY * y + cY * z + dY) / total;
    vertices[at + 2] = (aZ * x + bZ * y + cZ * z + dZ) / total;
    if (!normals) continue;

    // Normals turn by the cofactors, b × c, c × a and a × b: the inverse transpose, times the determinant.
    const bcX = bY * cZ - bZ * cY;
    const bcY = bZ * cX - bX * cZ;
    const bcZ = bX * cY - bY * cX;
    const sign = aX * bcX + aY * bcY + aZ * bcZ < 0 ? -1 : 1;
    const nX = sign * normals[at];
    const nY = sign * normals[at + 1];
    const nZ = sign * normals[at + 2];
    normals[at] = bcX * nX + (cY * aZ - cZ * aY) * nY + (aY * bZ - aZ * bY) * nZ;
    normals[at + 1] = bcY * nX + (cZ * aX - cX * aZ) * nY + (aZ * bX - aX * bZ) * nZ;
    normals[at + 2] = bcZ * nX + (cX * aY - cY * aX) * nY + (aX * bY - aY * bX) * nZ;
    if (!tangents) continue;

    const tX = tangents[4 * vertex];
    const tY = tangents[4 * vertex + 1];
    const tZ = tangents[4 * vertex + 2];
    tangents[4 * vertex] = aX * tX + bX * tY + cX * tZ;
    tangents[4 * vertex + 1] = aY * tX + bY * tY + cY * tZ;
    tangents[4 * vertex + 2] = aZ * tX + bZ * tY + cZ * tZ;
    tangents[4 * vertex + 3] *= sign;
  }
}
