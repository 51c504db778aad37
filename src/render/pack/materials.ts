import { cached } from '../../cached.js';
import { times } from '../../maths/vector.js';
import { materialParameters, type TextureName } from '../../scene/schema/material-parameters.js';
import type { ImageTexture, PatternTexture, ResolvedMaterial } from '../../scene/snapshot.js';
import type { Fields } from '../engine/struct.js';
import * as kernel from '../generated/layout.js';
import type { EncodingName } from './encoding.js';
import type { Packing } from './packing.js';
import { packTexture } from './textures.js';
import { traitsOf } from './traits.js';
import type { MaterialPacker } from './world.js';

/** Packs each material, and each list of them, once however many instances share it. */
export function materialPacker(packing: Packing): MaterialPacker {
  const addressOf = cached((material: ResolvedMaterial) => packMaterial(packing, material));
  return cached((materials) => ({
    address: packing.arena.copy(Uint32Array.from(materials, addressOf)),
    traits: materials.reduce((traits, material) => traits | traitsOf(material), 0),
    commonTraits: materials.reduce((traits, material) => traits & traitsOf(material), -1),
  }));
}

const textureRows = Object.entries(materialParameters).flatMap(([name, row]) =>
  'encoding' in row ? [{ name: name as TextureName, encoding: row.encoding }] : [],
);

export interface TextureUse {
  name: TextureName;
  texture: ImageTexture | PatternTexture;
  encoding: EncodingName;
  weighsByAlpha: boolean;
}

export function textureUsesOf(material: ResolvedMaterial): TextureUse[] {
  return textureRows.flatMap(({ name, encoding }) => {
    const texture = material[name];
    const weighsByAlpha = name === 'texture' && material.alphaMode !== 'opaque';
    return texture ? [{ name, texture, encoding, weighsByAlpha }] : [];
  });
}

/** Whether a load has left any of a material's textures for the render to decode. */
export function hasCompressedTexture(material: ResolvedMaterial): boolean {
  return textureRows.some(({ name }) => (material[name] as ImageTexture | undefined)?.image?.compressed);
}

const noTextures = Object.fromEntries(textureRows.map(({ name }) => [name, 0])) as Record<TextureName, number>;

function packMaterial(packing: Packing, material: ResolvedMaterial): number {
  const textures = { ...noTextures };
  for (const { name, texture, encoding, weighsByAlpha } of textureUsesOf(material)) {
    textures[name] = packTexture(packing, texture, encoding, weighsByAlpha);
  }
  if (isSameRead(material.occlusionTexture, material.metallicRoughnessTexture))
    textures.occlusionTexture = textures.metallicRoughnessTexture;
  const distance = material.attenuationDistance * packing.space.scale;
  const { clearcoat, iridescence, anisotropy, diffuseTransmission } = material;
  const hasSheen = Math.max(...material.sheenColor) > 0;
  return packing.arena.create(kernel.Material, {
    ...material,
    ...textures,
    color: [...material.color, material.opacity],
    emission: times(material.emission, material.emissionIntensity),
    attenuation: material.attenuationColor.map((share) => Math.max(-1e30, Math.log2(share || 1e-30) / distance)),
    traits: traitsOf(material),
    specularAlbedos: packAlbedoTable(packing, false),
    sheenAlbedos: hasSheen ? packAlbedoTable(packing, true) : 0,
    hasTextures: Object.values(textures).some(Boolean),
    hasFinishes: hasSheen || clearcoat + iridescence + anisotropy + diffuseTransmission > 0,
  } satisfies Required<Fields<kernel.Material>>).address;
}

function isSameRead(...textures: (ImageTexture | PatternTexture | undefined)[]): boolean {
  const [first, second] = textures.map((texture) => (texture && 'image' in texture ? texture : undefined));
  const settingsOf = (texture: ImageTexture) => JSON.stringify({ ...texture, image: undefined });
  return first !== undefined && first.image === second?.image && settingsOf(first) === settingsOf(second);
}

function packAlbedoTable({ lease, pendingJobs }: Packing, isSheen: boolean): number {
  return lease.get(kernel.AlbedoJob, isSheen ? 'sheen' : 'specular', (home) => {
    const job = home.create(kernel.AlbedoJob, { table: home.allocate(kernel.ALBEDO_SIZE ** 2 * 16), isSheen });
    pendingJobs.push({ kind: kernel.JobKind.TabulateAlbedo, subject: job.address, count: kernel.ALBEDO_SIZE });
    return job.table;
  });
}
