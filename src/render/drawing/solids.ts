import { connect, type Shell } from '../../mesh/edges.js';
import { nextCorner, triangleOf } from '../../mesh/half-edges.js';
import { findSet } from '../../mesh/union-find.js';

/** A shell is still a solid with holes of up to this share of its area, as scans and careless exports have. */
const MAX_HOLES = 0.02;

/**
 * Gives a 1 for each triangle of a shell that encloses something. Holes are measured by the vector area of their rims,
 * so the cracks at T-junctions count for nothing.
 */
export function findSolids(shell: Shell): Uint8Array {
  const { positions, triangles } = shell;
  const { corners, pointCount, areas, twins } = connect(shell);
  const shells = new Uint32Array(pointCount).map((_, point) => point);
  const rims = shells.slice();
  const borders: number[] = [];
  for (let edge = 0; edge < corners.length; edge++) {
    const [from, to] = [corners[edge], corners[nextCorner(edge)]];
    shells[findSet(shells, from)] = findSet(shells, to);
    if (twins[edge] >= 0) continue;
    rims[findSet(rims, from)] = findSet(rims, to);
    borders.push(edge);
  }

  const rimAreas = new Float64Array(3 * pointCount);
  for (const edge of borders) {
    const [a, b, rim] = [triangles[edge], triangles[nextCorner(edge)], findSet(rims, corners[edge])];
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      rimAreas[3 * rim + axis] +=
        (positions[3 * a + u] * positions[3 * b + v] - positions[3 * a + v] * positions[3 * b + u]) / 2;
    }
  }
  /** For each shell, the area of holes that it may have, less that of those it has. */
  const allowances = new Float64Array(pointCount);
  for (const rim of new Set(borders.map((edge) => findSet(rims, corners[edge]))))
    allowances[findSet(shells, rim)] -= Math.hypot(...rimAreas.subarray(3 * rim, 3 * rim + 3));
  for (let edge = 0; edge < corners.length; edge += 3)
    allowances[findSet(shells, corners[edge])] += MAX_HOLES * areas[triangleOf(edge)];
  return new Uint8Array(areas.length).map((_, triangle) =>
    Number(allowances[findSet(shells, corners[3 * triangle])] > 0),
  );
}
