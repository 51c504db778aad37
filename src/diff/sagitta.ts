import { Mesh } from '../mesh/mesh.js';
import { alreadyChecked } from '../mesh/mesh-data.js';

/**
 * For each triangle, how far it lies from the curve that it stands for: 0 on a plane. A chord `c` of a circle has a
 * sagitta of about `|c · n| / 4`, where `n` is the normal at either end.
 */
export function sagittasOf(mesh: Mesh): Float32Array {
  const { vertices, triangleIndices: triangles } = mesh;
  // A file's own normals may be flat on a curve, or round on a cube.
  const { vertexNormals: normals, normalIndices } = mesh.isAutoSmooth
    ? mesh
    : new Mesh({ vertices, smooth: 'auto', [alreadyChecked]: { vertices, triangles } });
  const sagittas = new Float32Array(mesh.triangleCount);
  for (let first = 0; first < triangles.length; first += 3) {
    let largest = 0;
    for (let corner = 0; corner < 3; corner++) {
      const from = 3 * triangles[first + corner];
      const normal = 3 * normalIndices[first + corner];
      for (let step = 1; step < 3; step++) {
        const to = 3 * triangles[first + ((corner + step) % 3)];
        const rise =
          (vertices[to] - vertices[from]) * normals[normal] +
          (vertices[to + 1] - vertices[from + 1]) * normals[normal + 1] +
          (vertices[to + 2] - vertices[from + 2]) * normals[normal + 2];
        if (Math.abs(rise) > largest) largest = Math.abs(rise);
      }
    }
    sagittas[first / 3] = largest / 4;
  }
  return sagittas;
}
