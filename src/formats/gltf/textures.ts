import { cached } from '../../cached.js';
import type { Image } from '../../scene/image.js';
import type { Wrap } from '../../scene/snapshot.js';
import type { ImageTexture } from '../colors.js';
import { type ModelSource, optional } from '../model-source.js';
import type { Buffers } from './buffers.js';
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
    const webp = texture.extension('EXT_texture_webp').get('source');
    const image = await this.image(webp.exists ? webp : texture.get('source'));
    if (!image) return undefined;

    const sampler = texture.get('sampler').exists ? texture.get('sampler').follow('samplers') : texture.get('sampler');
    const transform = use.extension('KHR_texture_transform');
    const coords = transform.get('texCoord').integer(use.get('texCoord').integer(0));
    if (coords > 1)
      this.source.warn(`${use.location}: only two sets of texture coordinates are read, so it uses the first`);
    return {
      image,
      coords: coords === 1 ? 1 : 0,
      wrap: [sampler.get('wrapS').choose(wraps, 10497), sampler.get('wrapT').choose(wraps, 10497)],
      nearest: sampler.get('magFilter').value === nearestFilter,
      scale: transform.get('scale').numbers([1, 1]),
      offset: transform.get('offset').numbers([0, 0]),
      rotate: (transform.get('rotation').number(0) * 180) / Math.PI,
    };
  }

  private image(reference: Field) {
    return optional(this.source, () => this.decode(reference.follow('images')));
  }

  private readonly decode = cached(async (image: Field) => {
    const { bytes, name } = await this.buffers.image(image);
    // Several images may name one file.
    if (!this.images.has(bytes)) this.images.set(bytes, this.source.decodeImage(bytes, name));
    return this.images.get(bytes);
  });
}
