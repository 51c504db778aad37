import { linearToSrgb } from '../../maths/color.js';
import type { Image } from '../../scene/image.js';
import { toFraction } from '../colors.js';
import { checkImageSize } from '../image.js';

interface Picture {
  width?: number;
  height?: number;
  naturalWidth?: number;
  naturalHeight?: number;
  data?: unknown;
  getContext?: HTMLCanvasElement['getContext'];
}

/** The pixels of a texture's `image`, in the order that it stores them, if they can be had. */
export function readPixels(image: unknown): Image | undefined {
  const picture = (image ?? {}) as Picture;
  const [width, height] = [picture.naturalWidth ?? picture.width, picture.naturalHeight ?? picture.height];
  if (!width || !height) return undefined;
  checkImageSize(width, height, 'a texture');
  const data = 'data' in picture ? toRgba(picture.data, width * height) : draw(picture, width, height);
  return data && { width, height, data };
}

/** A DataTexture's bytes or floats. As on a GPU, a missing colour channel is 0 and missing alpha is 1. */
function toRgba(data: unknown, pixelCount: number): Image['data'] | undefined {
  const isBytes = data instanceof Uint8Array || data instanceof Uint8ClampedArray;
  if (!isBytes && !(data instanceof Float32Array)) return undefined;
  const channels = data.length / pixelCount;
  if (isBytes && channels === 4) return data;
  if (![1, 2, 3, 4].includes(channels)) return undefined;
  return new Uint8ClampedArray(4 * pixelCount).map((_, at) => {
    if (at % 4 >= channels) return at % 4 === 3 ? 255 : 0;
    const value = data[(at >> 2) * channels + (at % 4)];
    return isBytes ? value : 255 * toFraction(value);
  });
}

/** An image, bitmap or canvas of a page's. */
function draw(picture: Picture, width: number, height: number): Image['data'] | undefined {
  try {
    if (typeof OffscreenCanvas === 'undefined')
      return picture.getContext?.('2d')?.getImageData(0, 0, width, height).data;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context?.drawImage(picture as CanvasImageSource, 0, 0);
    return context?.getImageData(0, 0, width, height).data;
  } catch {
    // It is from another origin, or is no picture.
    return undefined;
  }
}

/** A copy in which each byte is `change` of the original and its channel. */
function mapBytes(image: Image, change: (value: number, channel: number) => number): Image {
  return { ...image, data: image.data.map((value, at) => change(value, at % 4)) };
}

export function encodeAsSrgb(image: Image): Image {
  const encoded = Uint8ClampedArray.from({ length: 256 }, (_, value) => 255 * linearToSrgb(value / 255));
  return mapBytes(image, (value, channel) => (channel === 3 ? value : encoded[value]));
}

export const invertGreen = (image: Image): Image =>
  mapBytes(image, (value, channel) => (channel === 1 ? 255 - value : value));

/** One channel as an opaque grey picture. */
export function toGrey(image: Image, channel: number): Image {
  const { data } = image;
  return { ...image, data: data.map((_, at) => (at % 4 === 3 ? 255 : data[at - (at % 4) + channel])) };
}
