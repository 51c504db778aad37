import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import { addressLimit } from '../memory.js';
import type { Image } from '../scene/image.js';
import { viewOf } from './bytes.js';
import type { ImageHeader, ImageReader } from './images/image-reader.js';
import { StartError } from './restartable.js';
import { describeFile, type ImageFormat, imageFormatOf } from './signatures.js';

/** A reader is loaded when it is first needed. */
const readers: Record<ImageFormat, () => Promise<{ reader: ImageReader }>> = {
  PNG: () => import('./images/png.js'),
  JPEG: () => import('./images/jpeg.js'),
  WebP: () => import('./images/webp.js'),
  KTX2: () => import('./images/ktx2.js'),
  BMP: () => import('./images/bmp.js'),
  TGA: () => import('./images/tga.js'),
};

export interface OpenImage {
  bytes: Uint8Array;
  name: string;
  header: ImageHeader;
  /** How many decoding would make. */
  pixels: number;
  /** `upright` applies an Exif orientation. `warn` is called if only a part of the picture could be read. */
  decode(options: { upright: boolean; warn(message: string): void }): Promise<Image>;
}

/**
 * Decodes a PNG, JPEG, WebP, KTX2, TGA or BMP file, whatever its extension says. A photo comes out upright, by its
 * Exif orientation, as a browser shows it. `name` is for messages.
 *
 * @example
 * const image = await decodeImage(await readFile('label.png'), 'label.png');
 * scene.add(box(), { material: { texture: { image } } });
 */
export async function decodeImage(bytes: Uint8Array, name = 'image'): Promise<Image> {
  const refuse = (message: string) => {
    throw new MeshrayError(message);
  };
  return (await openImage(bytes, name)).decode({ upright: true, warn: refuse });
}

/** Checks an image's header. */
export async function openImage(bytes: Uint8Array, name: string): Promise<OpenImage> {
  const format = imageFormatOf(bytes);
  if (!format) {
    const found = describeFile(bytes, name);
    const problem = `${found ? `this is ${found.what}, ` : ''}not a PNG, JPEG, WebP, KTX2, TGA or BMP image`;
    throw new MeshrayError(`${name}: ${problem}. ${found?.advice ?? 'Convert it to one of those'}`);
  }
  const { reader } = await readers[format]();
  const header = readHeader(reader, bytes, name);
  if (!header) throw new MeshrayError(`${name}: the ${format} image is cut short at byte ${bytes.length}`);
  checkImageSize(header.width, header.height, name);
  if (header.isHollow) {
    const claim = `${bytes.length} bytes cannot hold ${header.width}×${header.height} pixels`;
    throw new MeshrayError(`${name}: the ${format} image is damaged: ${claim}`);
  }
  return {
    bytes,
    name,
    header,
    pixels: header.width * header.height,
    async decode({ upright, warn }) {
      let isDamaged = false;
      let image: Image;
      try {
        const { width, height, data } = await reader.decode(bytes, () => {
          isDamaged = true;
        });
        image = { width, height, data };
      } catch (cause) {
        if (cause instanceof StartError) throw cause;
        const advice = 'It is damaged or of a rare kind, such as CMYK or animated: save it again as plain RGB';
        const orElse = addressLimit() ? '. Or else it needs more memory than ulimit -v allows' : '';
        throw new MeshrayError(`${name}: cannot decode the ${format} image. ${advice}${orElse}`, { cause });
      }
      if (isDamaged) warn(`${name}: the ${format} image is damaged, so a part of it is wrong`);
      return upright && header.exif ? (await import('./images/orientation.js')).orient(image, header.exif) : image;
    },
  };
}

export function checkImageSize(width: number, height: number, name: string): void {
  if (width * height === 0) throw new MeshrayError(`${name}: the image has no pixels`);
  checkLimit('textureSide', Math.max(width, height), `pixels along one side of ${name}`);
  checkLimit('texturePixels', width * height, `pixels in ${name}`);
}

function readHeader(reader: ImageReader, bytes: Uint8Array, name: string): ImageHeader | undefined {
  try {
    return reader.readHeader(bytes, viewOf(bytes));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error instanceof MeshrayError ? new MeshrayError(`${name}: ${error.message}`) : error;
  }
}
