import { plus } from '../../maths/vector.js';
import { type Bounds, diagonalOf } from '../../mesh/bounds.js';
import type { Mesh } from '../../mesh/mesh.js';
import type { Cluster } from './clusters.js';
import { footprintOf } from './footprint.js';

/** In a box this many times its own radius, a cluster may lose 10 of float32's 24 bits. */
const MAX_SPREAD = 1024;
/** Scaled to fit a box of many more radii than this, its triangles' areas underflow. */
const MAX_RADII = 1e8;

const areaOf = ({ projectedAreas: [x, y, z] }: Cluster) => x + y + z;

/**
 * The box by which to centre and scale a mesh for float32, and its vertices within that. They are the mesh's own,
 * unless strays lie so far off that the rest would be rounded away.
 */
export function float32Extent(mesh: Mesh): Bounds & { vertices: Float64Array } {
  const { bounds, vertices } = mesh;
  // Looking for strays in each pose would take as long as posing does.
  if (mesh.rest && float32Extent(mesh.rest).vertices === mesh.rest.vertices) return { ...bounds, vertices };
  const { clusters } = footprintOf(mesh);
  const total = clusters.reduce((sum, cluster) => sum + areaOf(cluster), 0);
  const bulk = clusters.find((cluster) => areaOf(cluster) > 0.99 * total);
  const size = diagonalOf(bounds);
  if (!bulk || size < MAX_SPREAD * bulk.radius) return { min: bounds.min, max: bounds.max, vertices };
  const reach = Math.min(size, MAX_RADII * bulk.radius);
  const [min, max] = [-reach, reach].map((offset) => plus(bulk.center, [1, 1, 1], offset));
  return { min, max, vertices: vertices.map((value, at) => Math.min(max[at % 3], Math.max(min[at % 3], value))) };
}
