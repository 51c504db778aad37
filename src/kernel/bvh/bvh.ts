import { Geometry, Instance } from './instance';
import { Leaf, Node } from './node';
import { Box } from './sah';

/** A BVH in the making: the BLAS over a geometry's triangles or, if there is no geometry, the TLAS over instances. */
@unmanaged
export class Bvh {
  geometry: Geometry;
  instances: Instance;
  count: i32;
  boxes: Box;
  /** How many more boxes slicing its long triangles would take, and the share of them that it may have. */
  extraBoxes: f32;
  sliceShare: f32;
  nodes: Node;
  nodeCount: i32;
  leaves: Leaf;
  /** Counted while the nodes are made, so that the host can allocate just enough. */
  leafCount: i32;
  leavesMade: i32;
  /** Not 0 if any duplicates were left out. */
  lacksDuplicates: i32;
}

/** Below this depth runs are halved, which takes at most 13 more levels. */
export const MAX_SAH_DEPTH = 27;
export const MAX_DEPTH = MAX_SAH_DEPTH + 13;
