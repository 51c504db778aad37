import type { Image } from '../../scene/image.js';
import type { ImageTexture, PatternTexture } from '../../scene/snapshot.js';
import type { Arena } from '../engine/arena.js';
import * as kernel from '../generated/layout.js';
import { type EncodingName, encodingAt } from './encoding.js';
import { copySoon, type Packing } from './packing.js';

const WRAPS = { repeat: kernel.Wrap.Repeat, clamp: kernel.Wrap.Clamp, mirror: kernel.Wrap.Mirror };
const PATTERNS = {
  checker: kernel.TextureKind.Checker,
  brick: kernel.TextureKind.Brick,
  wood: kernel.TextureKind.Wood,
};

export function packTexture(
  packing: Packing,
  texture: ImageTexture | PatternTexture,
  encoding: EncodingName,
  weighsByAlpha: boolean,
): number {
  const { arena, lease } = packing;
  const [a, b, c, d, e, f] = texture.transform;
  const mapping = { uAxis: [a, b, a, b], vAxis: [c, d, c, d], offset: [e, f, e, f] };
  if ('pattern' in texture) {
    const [firstColor, secondColor] = texture.colors;
    return arena.create(kernel.Texture, { ...mapping, kind: PATTERNS[texture.pattern], firstColor, secondColor })
      .address;
  }
  const { image, minFilter } = texture;
  const hasMipmaps = minFilter.includes('Mipmap');
  const sampler = arena.create(kernel.Sampler, {
    ...lease.get(image, `${encoding} ${weighsByAlpha} ${hasMipmaps}`, (home) =>
      packImage(packing, image, { encoding, weighsByAlpha, hasMipmaps }, home),
    ),
    wrapU: WRAPS[texture.wrap[0]],
    wrapV: WRAPS[texture.wrap[1]],
    magNearest: texture.nearest,
    minNearest: minFilter.startsWith('nearest'),
    mipNearest: minFilter.endsWith('MipmapNearest'),
  });
  return arena.create(kernel.Texture, {
    ...mapping,
    kind: kernel.TextureKind.Image,
    sampler: sampler.address,
    usesSecondCoords: texture.coords === 1,
  }).address;
}

/** Copies an image in, with room for its mip chain if it is to have one. */
function packImage(
  packing: Packing,
  image: Image,
  {
    encoding: name,
    weighsByAlpha,
    hasMipmaps,
  }: { encoding: EncodingName; weighsByAlpha: boolean; hasMipmaps: boolean },
  home: Arena,
): { levels: number; lastLevel: number } {
  const encoding = encodingAt(home.heap, name);
  let { width, height } = image;
  const sizes = [{ texels: copySoon(packing, home, image.data), width, height, encoding, weighsByAlpha }];
  while (hasMipmaps && (width > 1 || height > 1)) {
    width = Math.max(1, width >> 1);
    height = Math.max(1, height >> 1);
    sizes.push({ texels: home.allocate(width * height * 4), width, height, encoding, weighsByAlpha });
  }
  const levels = home.createArray(kernel.MipLevel, sizes);
  for (const [source, half] of sizes.slice(1).entries()) {
    packing.pendingJobs.push({
      kind: kernel.JobKind.Downsample,
      subject: levels + source * kernel.MipLevel.size,
      count: half.height,
    });
  }
  return { levels, lastLevel: sizes.length - 1 };
}
