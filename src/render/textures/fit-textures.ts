// Decodes the textures that a load left compressed, each into the finest mip level that one picture can use.

import { cached, getOrMake } from '../../cached.js';
import type { Reduction } from '../../formats/reduce-image.js';
import { decodeTexture } from '../../loader/decode-texture.js';
import type { Image } from '../../scene/image.js';
import type { Scene } from '../../scene/scene.js';
import type { ImageTexture, ResolvedMaterial } from '../../scene/snapshot.js';
import { endsBatch, inSlices, type Steps } from '../../slices.js';
import { type TextureUse, textureUsesOf } from '../pack/materials.js';
import type { Shot } from '../pack/render.js';
import { mappingOf, texelsPerPixel } from './texel-density.js';

/** A level has at least this many texels across a pixel, since each of antialiasing's samples sees a quarter of it. */
const MIN_TEXELS_PER_PIXEL = 4;
/** And this many along its longer side, for what reads it at a point: shadow rays, and triangles with no mapped area. */
const MIN_SIDE = 512;
/** An animation may go back and forth between levels. */
const KEPT_LEVELS = 3;

type CompressedUse = TextureUse & { texture: ImageTexture & { image: Required<Image> } };
type Decoded = Awaited<ReturnType<typeof decodeTexture>>;

/** The latest is last. */
const decoded = new WeakMap<Required<Image>, Map<string, Decoded>>();

const compressedUsesOf = (material: ResolvedMaterial) =>
  textureUsesOf(material).filter(
    (use): use is CompressedUse => 'image' in use.texture && !!use.texture.image.compressed,
  );

/** Gives the shot with no compressed texture. What is kept from before never changes the result. */
export async function fitTextures(shot: Shot, scene: Pick<Scene, 'warnings'>, signal?: AbortSignal): Promise<Shot> {
  const usesOf = cached(compressedUsesOf);
  const { levels, materials } = await inSlices(chooseLevels(shot, usesOf), signal);
  const fitted = new Map<ResolvedMaterial, ResolvedMaterial>();
  for (const material of materials) {
    const copy = { ...material };
    for (const { name, texture, encoding, weighsByAlpha } of usesOf(material)) {
      const level = levels.get(texture.image) as number;
      const { image, warnings } = await levelOf(texture.image, { level, encoding, weighsByAlpha }, signal);
      for (const warning of warnings) if (!scene.warnings.includes(warning)) scene.warnings.push(warning);
      copy[name] = image && { ...texture, image };
      // Without its map, the whole surface would glow.
      if (!image && name === 'emissionTexture') copy.emission = [0, 0, 0];
    }
    fitted.set(material, copy);
  }
  const refit = cached((list: readonly ResolvedMaterial[]) => list.map((material) => fitted.get(material) ?? material));
  return {
    ...shot,
    instances: shot.instances.map((instance) => ({ ...instance, materials: refit(instance.materials) })),
  };
}

function* chooseLevels(
  shot: Shot,
  usesOf: typeof compressedUsesOf,
): Steps<{ levels: Map<Image, number>; materials: Set<ResolvedMaterial> }> {
  const levels = new Map<Image, number>();
  const materials = new Set<ResolvedMaterial>();
  for (const [index, instance] of shot.instances.entries()) {
    for (const [part, material] of instance.materials.entries()) {
      for (const { texture } of usesOf(material)) {
        const { image } = texture;
        const texels = texelsPerPixel(yield* mappingOf(instance.mesh, part, texture), instance, texture, shot);
        const factor = Math.min(texels / MIN_TEXELS_PER_PIXEL, Math.max(image.width, image.height) / MIN_SIDE);
        const level = factor > 1 ? Math.floor(Math.log2(factor)) : 0;
        levels.set(image, Math.min(level, levels.get(image) ?? level));
        materials.add(material);
      }
    }
    if (endsBatch(index)) yield;
  }
  return { levels, materials };
}

async function levelOf(image: Required<Image>, reduction: Reduction, signal?: AbortSignal): Promise<Decoded> {
  const kept = getOrMake(decoded, image, () => new Map());
  const key = reduction.level === 0 ? 'whole' : JSON.stringify(reduction);
  const result = kept.get(key) ?? (await decodeTexture(image, reduction, signal));
  kept.delete(key);
  kept.set(key, result);
  for (const old of [...kept.keys()].slice(0, -KEPT_LEVELS)) kept.delete(old);
  return result;
}
