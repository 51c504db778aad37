import { MeshrayError } from '../error.js';
import type { Image } from '../scene/image.js';
import type { OpenImage } from './image.js';

/** A load decodes textures until they hold this many pixels: two of 4096², or eight of 2048². */
const DECODED_PIXELS = 2 ** 25;
/** Past this many, even those are let go: decoding them again adds little. */
const HEAVY_PIXELS = 6 * DECODED_PIXELS;
/** No picture would reduce a texture of this size, so there is nothing to wait for. */
const SMALL_PIXELS = 512 * 512;

const white: Image = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

type DecodeOptions = Parameters<OpenImage['decode']>[0];

/** Decides which of a load's textures stay compressed until a picture shows how much of them it can use. */
export class TextureOpener {
  private pixels = 0;
  private readonly decoded = new Map<Image, OpenImage>();

  async open(file: OpenImage, options: DecodeOptions): Promise<Image> {
    if (file.pixels <= SMALL_PIXELS || (options.upright && file.header.exif)) return file.decode(options);
    this.pixels += file.pixels;
    if (this.pixels <= DECODED_PIXELS) {
      const image = await file.decode(options);
      this.decoded.set(image, file);
      return image;
    }
    if (this.pixels > HEAVY_PIXELS) {
      for (const [image, earlier] of this.decoded) Object.assign(image, asCompressed(earlier));
      this.decoded.clear();
    }
    return asCompressed(file);
  }
}

function asCompressed({ bytes, name, header: { width, height, isOpaque = false } }: OpenImage): Image {
  return { width, height, data: new Uint8Array(), compressed: { bytes, name, isOpaque } };
}

/** The same image with its pixels. Nothing, after a warning, if it was left compressed and proves to be damaged. */
export async function decompress(image: Image, warn: (message: string) => void): Promise<Image | undefined> {
  if (!image.compressed) return image;
  const { openImage } = await import('./image.js');
  try {
    return await (await openImage(image.compressed.bytes, image.compressed.name)).decode({ upright: false, warn });
  } catch (error) {
    if (!(error instanceof MeshrayError)) throw error;
    warn(plainColorWarning(error.message));
    return undefined;
  }
}

/** For a reader that looks at a texture's pixels, or makes others from them. */
export type PixelSource = <Given extends Image | undefined>(image: Given) => Promise<Given>;

export function pixelSource(warn: (message: string) => void): PixelSource {
  return async (image) => (image && ((await decompress(image, warn)) ?? white)) as typeof image;
}

export const plainColorWarning = (cause: string): string => `${cause}. A plain colour is used instead`;
