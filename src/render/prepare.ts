import { MeshrayError } from '../error.js';
import { footprintOf } from '../scene/framing/footprint.js';
import type { Scene } from '../scene/scene.js';
import { placeInstances } from '../scene/take-snapshot.js';
import { normalizeInstances } from './pack/normalize.js';

/** A render can pause between meshes, and one with fewer triangles than this takes it a few milliseconds. */
const LARGE_MESH = 2000;

/** Fills the caches of a scene's large meshes: outlines, normals, tangents and float32 copies. */
export function prepareMeshes(scene: Scene): void {
  if (!scene.meshes.some(({ triangleCount }) => triangleCount >= LARGE_MESH)) return;
  try {
    const large = placeInstances(scene).filter(({ mesh }) => mesh.triangleCount >= LARGE_MESH);
    for (const mesh of new Set(large.map(({ mesh }) => mesh))) footprintOf(mesh).outline();
    normalizeInstances(large, true);
  } catch (error) {
    // Rendering will report it, if the script hasn't mended it by then.
    if (!(error instanceof MeshrayError)) throw error;
  }
}
