import { diagonalOf } from '../mesh/bounds.js';
import { isFine, smoothCosine } from '../mesh/creases.js';
import { Mesh } from '../mesh/mesh.js';
import { alreadyChecked } from '../mesh/mesh-data.js';
import { PlanarFaces } from '../mesh/planar-faces.js';
import { weld } from '../mesh/weld.js';

/** A face with this many times the area of each gentle neighbour is a plane, and no step of their curve. */
const BROAD = 8;
const SPREADS = 2;

/** For each triangle, how far it may lie from the curve that it stands for: 0 on a plane. */
export function sagittasOf(mesh: Mesh): Float32Array {
  const { vertices, triangleIndices: triangles } = mesh;
  const sagittas = fromNormals(mesh);
  const size = diagonalOf(mesh.bounds);
  if (!isFine(vertices, triangles, size)) spread(sagittas, new PlanarFaces(weld(vertices, triangles)));
  return sagittas;
}

/** A chord `c` of a circle has a sagitta of about `|c · n| / 4`, where `n` is the normal at either end. */
function fromNormals(mesh: Mesh): Float32Array {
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

/**
 * Normals lean towards broad faces, so the long steps of a spline pass for planes. But a tessellator holds a whole curve
 * to one sagitta, so each step takes the greatest of those near it.
 */
function spread(sagittas: Float32Array, faces: PlanarFaces): void {
  const { count, faceOf, borderStarts, neighbours, areas } = faces;
  let ofFace = new Float32Array(count);
  for (let triangle = 0; triangle < sagittas.length; triangle++) {
    ofFace[faceOf[triangle]] = Math.max(ofFace[faceOf[triangle]], sagittas[triangle]);
  }
  for (let round = 0; round < SPREADS; round++) {
    const next = ofFace.slice();
    for (let face = 0; face < count; face++) {
      for (let border = borderStarts[face]; border < borderStarts[face + 1]; border++) {
        const other = neighbours[border];
        const isStep = areas[face] < BROAD * areas[other] && faces.cosineBetween(face, other) >= smoothCosine;
        if (isStep) next[face] = Math.max(next[face], ofFace[other]);
      }
    }
    ofFace = next;
  }
  for (let triangle = 0; triangle < sagittas.length; triangle++) sagittas[triangle] = ofFace[faceOf[triangle]];
}
