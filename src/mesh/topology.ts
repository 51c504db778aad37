// How a mesh's triangles join up. Vertices that coincide count as one, so parts and unwelded triangles make no seams.
import { nextCorner, sortHalfEdges, triangleOf } from './half-edges.js';
import type { Mesh } from './mesh.js';
import { findSet } from './union-find.js';
import { weld } from './weld.js';

export interface Topology {
  /** For each triangle, the number of its shell: a set of triangles joined by edges. −1 if two of its corners coincide. */
  shellOf: Int32Array;
  shells: number;
  /** Edges with one triangle. */
  openEdges: number;
  /** Edges with more than two. */
  nonManifoldEdges: number;
  /** Whether an even number of triangles meets at every edge. */
  isClosed: boolean;
  /** Whether as many run along each edge one way as the other, so that the surface has an inside. */
  isSolid: boolean;
}

export function topologyOf(mesh: Mesh): Topology {
  const { corners, pointCount } = weld(mesh.vertices, mesh.triangleIndices);
  const isDegenerate = (triangle: number): boolean => {
    const at = 3 * triangle;
    return corners[at] === corners[at + 1] || corners[at + 1] === corners[at + 2] || corners[at + 2] === corners[at];
  };
  const { sorted, starts } = sortHalfEdges(corners, pointCount);
  const parents = new Uint32Array(mesh.triangleCount).map((_, triangle) => triangle);
  // Of the edge from the point in hand to each higher one.
  const [uses, balance, lastTriangle] = [0, 1, 2].map(() => new Int32Array(pointCount));
  const highs: number[] = [];
  let [openEdges, nonManifoldEdges, isClosed, isSolid] = [0, 0, true, true];

  for (let low = 0; low < pointCount; low++) {
    for (let place = starts[low]; place < starts[low + 1]; place++) {
      const edge = sorted[place];
      const triangle = triangleOf(edge);
      if (isDegenerate(triangle)) continue;
      const high = corners[edge] + corners[nextCorner(edge)] - low;
      if (uses[high]++ === 0) highs.push(high);
      else parents[findSet(parents, triangle)] = findSet(parents, lastTriangle[high]);
      lastTriangle[high] = triangle;
      balance[high] += corners[edge] === low ? 1 : -1;
    }
    for (let high = highs.pop(); high !== undefined; high = highs.pop()) {
      if (uses[high] === 1) openEdges++;
      if (uses[high] > 2) nonManifoldEdges++;
      isClosed &&= uses[high] % 2 === 0;
      isSolid &&= balance[high] === 0;
      uses[high] = balance[high] = 0;
    }
  }

  const shellOf = new Int32Array(mesh.triangleCount).fill(-1);
  let shells = 0;
  for (let triangle = 0; triangle < shellOf.length; triangle++) {
    if (isDegenerate(triangle)) continue;
    const root = findSet(parents, triangle);
    if (shellOf[root] < 0) shellOf[root] = shells++;
    shellOf[triangle] = shellOf[root];
  }
  return { shellOf, shells, openEdges, nonManifoldEdges, isClosed: isClosed && shells > 0, isSolid };
}
