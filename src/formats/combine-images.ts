import type { Image } from '../scene/image.js';

type Pixel = Uint8ClampedArray;

/** Makes one picture from two of any sizes, pixel by pixel. One that is left out is white. */
export function combineImages(
  first: Image | undefined,
  second: Image | undefined,
  combine: (first: Pixel, second: Pixel, result: Pixel) => void,
): Image {
  const area = (image?: Image) => (image ? image.width * image.height : 0);
  const { width = 1, height = 1 } = (area(first) > area(second) ? first : second) ?? {};
  const [a, b, result] = [0, 0, 0].map(() => new Uint8ClampedArray(4).fill(255));
  const sample = (image: Image, x: number, y: number, pixel: Pixel) => {
    const at = 4 * (Math.floor((y * image.height) / height) * image.width + Math.floor((x * image.width) / width));
    for (let channel = 0; channel < 4; channel++) pixel[channel] = image.data[at + channel];
  };
  const data = new Uint8Array(4 * width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (first) sample(first, x, y, a);
      if (second) sample(second, x, y, b);
      combine(a, b, result);
      for (let channel = 0; channel < 4; channel++) data[at++] = result[channel];
    }
  }
  return { width, height, data };
}
