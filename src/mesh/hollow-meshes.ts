import type { Mesh } from './mesh.js';

/** The meshes that a section leaves open, closed as they may be, because what is inside them is worth seeing. */
export const hollowMeshes = new WeakSet<Mesh>();
