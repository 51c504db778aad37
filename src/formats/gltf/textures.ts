import { cached, getOrMake } from '../../cached.js';
import { MeshrayError } from '../../error.js';
import { toDegrees } from '../../maths/vector.js';
import type { Image } from '../../scene/image.js';
import type { Wrap } from '../../scene/snapshot.js';
import type { ImageTexture } from '../colors.js';
import { type ModelSource, optional } from '../model-source.js';
import type { Buffers } from './buffers.js';
import { findLosses } from './extensions.js';
import type { Field } from './field.js';

const wraps: Record<number, Wrap> = { 10497: 'repeat', 33071: 'clamp', 33648: 'mirror' };
const nearestFilter = 9728;

/** Reads a material's textures, and decodes each image once. */
export class TextureReader {
  private readonly images = new Map<Uint8Array, Promise<Image>>();

  constructor(
    private readonly buffers: Buffers,
    private readonly source: ModelSource,
  ) {}

  async read(use: Field): Promise<ImageTexture | undefined> {
    if (!use.exists) return undefined;
    const texture = use.get('index').follow('textures');
    const image = await optional(this.source, () => this.chooseImage(texture));
    if (!image) return undefined;

    const sampler = texture.get('sampler').exists ? texture.get('sampler').follow('samplers') : texture.get('sampler');
    const transform = use.extension('KHR_texture_transform');
    const coords = transform.get('texCoord').integer(use.get('texCoord').integer(0));
    if (coords > 1)
      this.source.leaveOut('texture coordinates past the second set (TEXCOORD_2 and up). The first is used');
    return {
      image,
      coords: coords === 1 ? 1 : 0,
      wrap: [sampler.get('wrapS').choose(wraps, 10497), sampler.get('wrapT').choose(wraps, 10497)],
      nearest: sampler.get('magFilter').value === nearestFilter,
      scale: transform.get('scale').numbers([1, 1]),
      offset: transform.get('offset').numbers([0, 0]),
      rotate: toDegrees(transform.get('rotation').number(0)),
    };
  }

  /** A WebP image if it can be had, or else the texture's plain one. Other kinds of image are named as left out. */
  private async chooseImage(texture: Field): Promise<Image | undefined> {
    const losses = findLosses(texture);
    for (const what of losses) this.source.leaveOut(what);
    const [webp, plain] = [texture.extension('EXT_texture_webp').get('source'), texture.get('source')];
    if (webp.exists) {
      try {
        return await this.decode(webp.follow('images'));
      } catch (error) {
        if (!(error instanceof MeshrayError && plain.exists)) throw error;
      }
    }
    return plain.exists || losses.length === 0 ? this.decode(plain.follow('images')) : undefined;
  }

  private readonly decode = cached(async (image: Field) => {
    const { bytes, name } = await this.buffers.image(image);
    // Several images may name one file.
    return getOrMake(this.images, bytes, () => this.source.decodeImage(bytes, name));
  });
}
