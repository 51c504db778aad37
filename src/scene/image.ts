/** A decoded picture: straight-alpha RGBA bytes, top row first. Its use decides whether they are sRGB or linear. */
export interface Image {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
  /** The file of a large texture that a load has left for the render to decode. `data` is then empty. */
  compressed?: { bytes: Uint8Array; name: string; isOpaque: boolean };
}

/** An equirectangular (latitude-longitude) environment map: linear RGB, three floats a pixel, top row first. */
export interface Panorama {
  width: number;
  height: number;
  data: Float32Array;
}
