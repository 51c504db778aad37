import { dot, length, minus, plus, times, toRadians, unit, type Vector } from '../maths/vector.js';
import { nextCorner } from './half-edges.js';
import { transformedBounds } from './measure.js';
import type { Bounds, Mesh } from './mesh.js';

/** An arc is followed only where it faces along the axis, to within this. Elsewhere its plane can't be told. */
const FACING = Math.cos(toRadians(10));

/**
 * The box round the curved surface that a tessellated mesh stands for, as `matrix` would place it. A disc's chords
 * seldom have a corner on each side of that box, and would make one of 88 measure 87.97. So each edge is bent into the
 * parabola that its ends' normals imply, as in Phong tessellation (Boubekeur and Alexa, 2008).
 */
export function curvedBounds(mesh: Mesh, matrix: ArrayLike<number>): Bounds {
  const box = transformedBounds(mesh, matrix);
  if (!mesh.hasGivenNormals) return box;
  const [min, max] = (['min', 'max'] as const).map((end) => {
    const sign = end === 'min' ? -1 : 1;
    const [x, y, z] = box[end].map((side, axis) => {
      const toward = times([matrix[axis], matrix[4 + axis], matrix[8 + axis]], sign);
      return sign * Math.max(sign * side, farthestArc(mesh, toward) + sign * matrix[12 + axis]);
    });
    return [x, y, z] as const;
  });
  return { min, max };
}

/** The most of `dot(point, toward)` on the edges whose normals swing past that direction. */
function farthestArc({ vertices, triangleIndices, vertexNormals, normalIndices }: Mesh, toward: Vector): number {
  const at = (values: Float64Array, index: number): Vector => [
    values[3 * index],
    values[3 * index + 1],
    values[3 * index + 2],
  ];
  const threshold = FACING * length(toward);
  let farthest = -Infinity;
  for (let from = 0; from < triangleIndices.length; from++) {
    const to = nextCorner(from);
    const [first, last] = [at(vertexNormals, normalIndices[from]), at(vertexNormals, normalIndices[to])];
    const facing = dot(unit(plus(first, last)), toward);
    if (facing < threshold) continue;
    const start = at(vertices, triangleIndices[from]);
    const chord = minus(at(vertices, triangleIndices[to]), start);
    // The height along the edge is rise × t + bulge × t (1 − t), and the sagitta is a quarter of the bulge.
    const [rise, bulge] = [dot(chord, toward), (facing * dot(minus(last, first), chord)) / 2];
    if (bulge > Math.abs(rise)) farthest = Math.max(farthest, dot(start, toward) + (rise + bulge) ** 2 / (4 * bulge));
  }
  return farthest;
}
