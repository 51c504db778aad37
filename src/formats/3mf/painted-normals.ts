import { vec3 } from 'gl-matrix';
import { Mesh } from '../../mesh/mesh.js';
import type { Geometry } from '../geometry.js';
import { GrowingArray } from '../growing-array.js';
import type { Painted } from './painting.js';

/**
 * The normals that the mesh has without its paint, carried over to the pieces. Those of one triangle lie in a plane, so
 * shading them by their own shape would show it as a facet.
 */
export function paintedNormals(original: Geometry, { vertices, triangles, origins }: Painted): Partial<Geometry> {
  const { vertexNormals, normalIndices: originalIndices } = new Mesh({ ...original, smooth: 'auto' });
  const normals = new GrowingArray(Float64Array, vertexNormals.length);
  normals.data.set(vertexNormals);
  normals.length = vertexNormals.length;

  const at = (values: Float64Array, index: number) => values.subarray(3 * index, 3 * index + 3) as unknown as vec3;
  const [toNext, toLast, normal] = [0, 1, 2].map((): vec3 => [0, 0, 0]);
  const normalIndices = triangles.map((vertex, corner) => {
    const first = 3 * origins[Math.floor(corner / 3)];
    for (let i = first; i < first + 3; i++) if (original.triangles[i] === vertex) return originalIndices[i];
    vec3.zero(normal);
    for (let i = 0; i < 3; i++) {
      // A corner's barycentric weight is the area between the point and the other two.
      vec3.subtract(toNext, at(vertices, original.triangles[first + ((i + 1) % 3)]), at(vertices, vertex));
      vec3.subtract(toLast, at(vertices, original.triangles[first + ((i + 2) % 3)]), at(vertices, vertex));
      const weight = vec3.length(vec3.cross(toNext, toNext, toLast));
      vec3.scaleAndAdd(normal, normal, at(vertexNormals, originalIndices[first + i]), weight);
    }
    normals.push3(normal[0], normal[1], normal[2]);
    return normals.length / 3 - 1;
  });
  return { normals: normals.finish(), normalIndices };
}
