import { MeshrayError } from '../error.js';
import { animatorsOf } from '../scene/animation/drivers.js';
import { footprintOf } from '../scene/framing/footprint.js';
import { placesMoreThan } from '../scene/object.js';
import type { Scene } from '../scene/scene.js';
import { placeInstances } from '../scene/take-snapshot.js';
import { normalizeInstances } from './pack/normalize.js';

/** Taking the snapshot of this many placed meshes and groups holds the thread for some tens of milliseconds. */
const CROWD = 500;
/** A render can pause between meshes, and one with fewer triangles than this takes it a few milliseconds. */
const LARGE_MESH = 2000;

const isCrowded = (scene: Scene): boolean => placesMoreThan(scene.objects, CROWD);

/** Whether a render that has a signal takes this scene's snapshot in slices. Framing a clip poses it many times over. */
export const isSlowToSnapshot = (scene: Scene): boolean =>
  isCrowded(scene) || animatorsOf(scene.objects).some(({ playing }) => playing);

/** Fills the caches of the meshes that would hold a render up: outlines, normals, tangents and float32 copies. */
export function prepareMeshes(scene: Scene): void {
  const minTriangles = isCrowded(scene) ? LARGE_MESH : 0;
  if (!scene.meshes.some(({ triangleCount }) => triangleCount >= minTriangles)) return;
  try {
    const large = placeInstances(scene).filter(({ mesh }) => mesh.triangleCount >= minTriangles);
    for (const mesh of new Set(large.map(({ mesh }) => mesh))) footprintOf(mesh).outline();
    normalizeInstances(large, true);
  } catch (error) {
    // Rendering will report it, if the script hasn't mended it by then.
    if (!(error instanceof MeshrayError)) throw error;
  }
}
