/** Which bits of a little-endian pixel hold red, green, blue and alpha. With no bits for alpha, it is opaque. */
export type Masks = readonly [red: number, green: number, blue: number, alpha: number];

export const masks555: Masks = [0x7c00, 0x3e0, 0x1f, 0];
export const masks888: Masks = [0xff0000, 0xff00, 0xff, 0];
export const masks8888: Masks = [0xff0000, 0xff00, 0xff, 0xff000000];

/** Gives a function that reads a pixel of `size` bytes as one word, which holds RGBA in memory order. */
export function pixelReader(view: DataView, size: number, masks: Masks): (at: number) => number {
  const scales = masks.map((mask) => (mask ? 255 / mask : 0));
  const opaque = masks[3] ? 0 : 0xff000000;
  return (at) => {
    let packed = 0;
    for (let i = 0; i < size; i++) packed |= view.getUint8(at + i) << (8 * i);
    let rgba = opaque;
    for (let i = 0; i < 4; i++) rgba |= Math.round(((packed & masks[i]) >>> 0) * scales[i]) << (8 * i);
    return rgba;
  };
}

/** The words as bytes. Many programs leave an alpha channel that they don't use at zero, so that counts as opaque. */
export function toRgbaBytes(pixels: Uint32Array): Uint8ClampedArray {
  if (pixels.every((pixel) => pixel >>> 24 === 0)) for (let i = 0; i < pixels.length; i++) pixels[i] |= 0xff000000;
  return new Uint8ClampedArray(pixels.buffer);
}
