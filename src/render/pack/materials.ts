import { cached } from '../../cached.js';
import { times } from '../../maths/vector.js';
import type { Image } from '../../scene/image.js';
import { materialParameters, type TextureName } from '../../scene/schema/material-parameters.js';
import type { ImageTexture, PatternTexture, ResolvedMaterial } from '../../scene/snapshot.js';
import type { Arena } from '../engine/arena.js';
import type { Fields } from '../engine/struct.js';
import * as kernel from '../generated/layout.js';
import { type EncodingName, encodingAt } from './encoding.js';
import type { Packing } from './packing.js';
import type { MaterialPacker } from './world.js';

const WRAPS = { repeat: kernel.Wrap.Repeat, clamp: kernel.Wrap.Clamp, mirror: kernel.Wrap.Mirror };
const PATTERNS = {
  checker: kernel.TextureKind.Checker,
  brick: kernel.TextureKind.Brick,
  wood: kernel.TextureKind.Wood,
};

/** Packs each material, and each list of them, once however many instances share it. */
export function materialPacker(packing: Packing): MaterialPacker {
  const addressOf = cached((material: ResolvedMaterial) => packMaterial(packing, material));
  return cached((materials) => ({
    address: packing.arena.copy(Uint32Array.from(materials, addressOf)),
    traits: materials.reduce((traits, material) => traits | traitsOf(material), 0),
    commonTraits: materials.reduce((traits, material) => traits & traitsOf(material), -1),
  }));
}

function traitsOf(material: ResolvedMaterial): number {
  const { alphaMode, opacity, texture, vertexColors, transmission, unlit, thin, ior, doubleSided } = material;
  const isBlended = alphaMode === 'blend';
  const isGlass = transmission > 0 && !unlit;
  const traits: Record<keyof typeof kernel.Trait, boolean> = {
    // A ray that has entered glass must find its way out.
    OneSided: !doubleSided && !(isGlass && !thin),
    Masked: alphaMode === 'mask',
    Blended: isBlended,
    Gaps: isBlended && (opacity === 0 || texture !== undefined || vertexColors),
    Veil: isBlended && opacity <= 0.5,
    Glass: isGlass,
    Pane: isGlass && (thin || ior === 1),
    Volume: isGlass && !thin,
  };
  let bits = 0;
  for (const [name, bit] of Object.entries(kernel.Trait)) if (traits[name as keyof typeof traits]) bits |= bit;
  return bits;
}

const textureRows = Object.entries(materialParameters).flatMap(([name, row]) =>
  'encoding' in row ? [{ name: name as TextureName, encoding: row.encoding }] : [],
);

function packMaterial(packing: Packing, material: ResolvedMaterial): number {
  const textures = {} as Record<TextureName, number>;
  for (const { name, encoding } of textureRows)
    textures[name] = packTexture(
      packing,
      material[name],
      encoding,
      name === 'texture' && material.alphaMode !== 'opaque',
    );
  const distance = material.attenuationDistance * packing.space.scale;
  return packing.arena.create(kernel.Material, {
    ...material,
    ...textures,
    color: [...material.color, material.opacity],
    emission: times(material.emission, material.emissionIntensity),
    attenuation: material.attenuationColor.map((share) => Math.max(-1e30, Math.log2(share || 1e-30) / distance)),
    traits: traitsOf(material),
    hasTextures: Object.values(textures).some(Boolean),
  } satisfies Required<Fields<kernel.Material>>).address;
}

function packTexture(
  packing: Packing,
  texture: ImageTexture | PatternTexture | undefined,
  encoding: EncodingName,
  weighsByAlpha: boolean,
): number {
  if (!texture) return 0;
  const { arena, lease } = packing;
  const [a, b, c, d, e, f] = texture.transform;
  const mapping = { uAxis: [a, b, a, b], vAxis: [c, d, c, d], offset: [e, f, e, f] };
  if ('pattern' in texture) {
    const [firstColor, secondColor] = texture.colors;
    return arena.create(kernel.Texture, { ...mapping, kind: PATTERNS[texture.pattern], firstColor, secondColor })
      .address;
  }
  const sampler = arena.create(kernel.Sampler, {
    ...lease.get(texture.image, `${encoding} ${weighsByAlpha}`, (home) =>
      packImage(packing, texture.image, encoding, weighsByAlpha, home),
    ),
    wrapU: WRAPS[texture.wrap[0]],
    wrapV: WRAPS[texture.wrap[1]],
    nearest: texture.nearest,
  });
  return arena.create(kernel.Texture, {
    ...mapping,
    kind: kernel.TextureKind.Image,
    sampler: sampler.address,
    usesSecondCoords: texture.coords === 1,
  }).address;
}

/** Copies an image in, with room for its mip chain. */
function packImage(
  { pendingJobs }: Packing,
  image: Image,
  name: EncodingName,
  weighsByAlpha: boolean,
  home: Arena,
): { levels: number; lastLevel: number } {
  const encoding = encodingAt(home.heap, name);
  let { width, height } = image;
  const sizes = [{ texels: home.copy(image.data), width, height, encoding, weighsByAlpha }];
  while (width > 1 || height > 1) {
    width = Math.max(1, width >> 1);
    height = Math.max(1, height >> 1);
    sizes.push({ texels: home.allocate(width * height * 4), width, height, encoding, weighsByAlpha });
  }
  const levels = home.createArray(kernel.MipLevel, sizes);
  for (const [source, half] of sizes.slice(1).entries()) {
    pendingJobs.push({
      kind: kernel.JobKind.Downsample,
      subject: levels + source * kernel.MipLevel.size,
      count: half.height,
    });
  }
  return { levels, lastLevel: sizes.length - 1 };
}
