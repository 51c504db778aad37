import { checkLimit } from '../limits.js';
import { type PointCloud, toSurfels } from '../mesh/points/surfels.js';
import type { SceneObject } from '../scene/object.js';
import type { Material } from '../scene/schema/material.js';
import { plainMaterial, whiteMaterial } from './colors.js';
import type { ModelSource } from './model-source.js';
import { isFiniteFace, zeroNonFinite } from './non-finite.js';

export interface PointOptions {
  /** The points to draw, if not all. */
  indices?: Uint32Array;
  material?: Material;
}

/** The object for a point cloud, or none if it is empty. */
export function toPointObjects(
  cloud: PointCloud,
  { name }: Pick<ModelSource, 'name'>,
  { indices, material = cloud.colors ? whiteMaterial : plainMaterial }: PointOptions = {},
): SceneObject[] {
  const { vertices } = cloud;
  const count = indices?.length ?? vertices.length / 3;
  checkLimit('points', count, `points in ${name}`);
  // A depth camera writes NaN wherever it saw nothing, so those are no loss.
  const shown = new Uint32Array(count);
  let kept = 0;
  for (let i = 0, corner = [0]; i < count; i++) {
    corner[0] = indices ? indices[i] : i;
    if (isFiniteFace(vertices, corner, 1)) shown[kept++] = corner[0];
  }
  if (kept === 0) return [];
  zeroNonFinite(vertices);
  // A disc has no back, and a normal map has no tangents to go by.
  const { normalTexture, clearcoatNormalTexture, ...rest } = material;
  const fileMaterials = new Map([['points', { ...rest, doubleSided: true }]]);
  return [{ mesh: toSurfels(cloud, shown.subarray(0, kept)), fileMaterials }];
}
