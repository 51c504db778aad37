/** Writes the cdf of `weights`, for the kernel to sample. Gives their sum. */
export function writeCdf(weights: ArrayLike<number>, cdf: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i];
  let running = 0;
  for (let i = 0; i < weights.length; i++) {
    cdf[i] = running / sum;
    running += weights[i];
  }
  cdf[weights.length] = 1;
  return sum;
}
