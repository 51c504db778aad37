import { cached } from '../../cached.js';
import { quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { activeLimits } from '../../limits.js';
import type { Zip } from '../archives/zip.js';
import type { ImageTexture } from '../colors.js';
import { type ModelSource, optional } from '../model-source.js';
import { bake, type Stack } from './layers.js';
import { findPart } from './package.js';
import type { Element } from './xml.js';

const wrapOf = (style?: string) =>
  style === 'mirror' ? style : style === 'clamp' || style === 'none' ? 'clamp' : 'repeat';

/** The package's textures. Each picture is decoded once, and only if a triangle shows it. */
export class Textures {
  private bakedPixels = 0;

  constructor(
    private readonly zip: Zip,
    private readonly source: ModelSource,
  ) {}

  private readonly image = cached((path: string) =>
    optional(this.source, async () => {
      const entry = findPart(this.zip, path);
      if (!entry) throw new MeshrayError(`${this.zip.name}: the texture ${quote(path)} is missing from the package`);
      const { bytes, name } = await this.zip.open(entry);
      return this.source.decodeImage(bytes, name);
    }),
  );

  /** For a <texture2d>. */
  async read(element: Element): Promise<ImageTexture | undefined> {
    const image = await this.image(element.required('path'));
    const wrap: ImageTexture['wrap'] = [wrapOf(element.text('tilestyleu')), wrapOf(element.text('tilestylev'))];
    return image && { image, wrap, nearest: element.text('filter') === 'nearest' };
  }

  /** Each set of colours round a texture takes a copy of it, so there is a budget for them. */
  layered(texture: ImageTexture, layer: number, colors: number[], stack: Stack): ImageTexture {
    this.bakedPixels += texture.image.width * texture.image.height;
    if (this.bakedPixels <= activeLimits.texturePixels)
      return { ...texture, image: bake(texture.image, layer, colors, stack) };
    this.source.leaveOut('some colours that are layered with textures');
    return texture;
  }
}
