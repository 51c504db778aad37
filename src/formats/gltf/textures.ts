import { cached, getOrMake } from '../../cached.js';
import { MeshrayError } from '../../error.js';
import { toDegrees } from '../../maths/vector.js';
import type { Image } from '../../scene/image.js';
import type { MinFilter } from '../../scene/schema/texture.js';
import type { Wrap } from '../../scene/snapshot.js';
import type { ImageTexture } from '../colors.js';
import { type ModelSource, optional } from '../model-source.js';
import type { Buffers } from './buffers.js';
import { findLosses } from './extensions.js';
import type { Field } from './field.js';

const wraps: Record<number, Wrap> = { 10497: 'repeat', 33071: 'clamp', 33648: 'mirror' };
const nearestFilter = 9728;
const minFilters = new Map<unknown, MinFilter>([
  [nearestFilter, 'nearest'],
  [9729, 'linear'],
  [9984, 'nearestMipmapNearest'],
  [9985, 'linearMipmapNearest'],
  [9986, 'nearestMipmapLinear'],
]);

/** Reads a material's textures, and opens each image once. */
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
      minFilter: minFilters.get(sampler.get('minFilter').value),
      scale: transform.get('scale').numbers([1, 1]),
      offset: transform.get('offset').numbers([0, 0]),
      rotate: toDegrees(transform.get('rotation').number(0)),
    };
  }

  /** For a texture whose pixels are to be converted. */
  async withPixels(texture: ImageTexture | undefined): Promise<ImageTexture | undefined> {
    return texture && { ...texture, image: await this.source.withPixels(texture.image) };
  }

  /** The first of the texture's images that can be had. Kinds of image that aren't read are named as left out. */
  private async chooseImage(texture: Field): Promise<Image | undefined> {
    const losses = findLosses(texture);
    for (const what of losses) this.source.leaveOut(what);
    const plain = texture.get('source');
    const [webp, ktx2] = ['EXT_texture_webp', 'KHR_texture_basisu'].map((name) =>
      texture.extension(name).get('source'),
    );
    const sources = [webp, ktx2, plain].filter((source) => source.exists);
    const last = sources.pop() ?? (losses.length === 0 ? plain : undefined);
    for (const source of sources) {
      try {
        return await this.decode(source.follow('images'));
      } catch (error) {
        if (!(error instanceof MeshrayError)) throw error;
      }
    }
    return last && this.decode(last.follow('images'));
  }

  private readonly decode = cached(async (image: Field) => {
    const { bytes, name } = await this.buffers.image(image);
    // Several images may name one file.
    return getOrMake(this.images, bytes, () => this.source.openTexture(bytes, name));
  });
}
