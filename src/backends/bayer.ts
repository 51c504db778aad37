/** Bayer's 8×8 matrix: the bits of x ^ y and of y, interleaved and reversed. */
const THRESHOLDS = Float32Array.from({ length: 64 }, (_, place) => {
  const [x, y] = [place & 7, place >> 3];
  let rank = 0;
  for (let bit = 0; bit < 3; bit++) rank = (rank << 2) | ((((x ^ y) >> bit) & 1) << 1) | ((y >> bit) & 1);
  return (rank + 0.5) / 64;
});

/** From 0 to 1, for an ordered dither. It depends only on the place, so still areas of an animation don't shimmer. */
export function ditherThreshold(x: number, y: number): number {
  return THRESHOLDS[((y & 7) << 3) | (x & 7)];
}
