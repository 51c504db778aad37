import { cached } from '../../cached.js';
import type { Image } from '../../scene/image.js';
import type { SceneObject } from '../../scene/object.js';
import type { Material } from '../../scene/schema/material.js';
import type { ImageTexture } from '../colors.js';
import type { LoadedMaterial, Object3D } from '../generated/three/core.js';
import type { ModelSource } from '../model-source.js';
import { alphaModeOf } from '../texture-defaults.js';
import { convert, findShown } from '../three/convert.js';
import { materialsOf, type ThreeMaterial } from '../three/types.js';
import { mapLoader } from './maps.js';

/** Turns what a loader built into a model's objects and rig. */
export async function finish(root: Object3D, source: ModelSource): Promise<SceneObject[]> {
  const loadMaps = mapLoader(source.withPixels);
  for (const material of new Set(findShown(root, source.name).flatMap(materialsOf))) {
    await loadMaps(material as LoadedMaterial);
  }
  const coverageOf = cached(alphaModeOf);

  function adjust(material: Material, original: ThreeMaterial): Material | undefined {
    if ((original as LoadedMaterial).userData.isDefault) return undefined;
    const image = (material.texture as ImageTexture | undefined)?.image as Image | undefined;
    const isByTexture = material.alphaMode === 'blend' && material.opacity === 1;
    return {
      ...material,
      doubleSided: true,
      // Beside a texture, vertex colours mostly repeat it or are masks for a game's shaders.
      vertexColors: !image,
      ...(isByTexture && { alphaMode: image ? coverageOf(image) : 'opaque' }),
    };
  }

  const { objects, rig } = convert(root, { ...source, adjust });
  if (rig) source.useRig(rig);
  return objects;
}
