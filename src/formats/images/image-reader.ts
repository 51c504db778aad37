import type { Image } from '../../scene/image.js';

export interface ImageHeader {
  width: number;
  height: number;
  /** The file's Exif block, if it has one. */
  exif?: Uint8Array;
  /** Set if the header shows that it has no alpha. */
  isOpaque?: boolean;
  /** Set if the file is too short for so many pixels, at the best that its compression can do. */
  isHollow?: boolean;
}

/** What each image format supplies. */
export interface ImageReader {
  /**
   * Walks the container without decoding. Gives nothing, or throws a RangeError, if the file ends too soon. A
   * MeshrayError says why else it can't be read.
   */
  readHeader(bytes: Uint8Array, view: DataView): ImageHeader | undefined;
  /** Throws if it can't make a picture, and calls `onDamage` if it had to make up a part of one. */
  decode(bytes: Uint8Array, onDamage: () => void): Image | Promise<Image>;
}
