/** Writes the running totals of `weights`, from 0 to 1, for the kernel to pick from. Gives their sum. */
export function writeTotals(weights: ArrayLike<number>, totals: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i];
  let running = 0;
  for (let i = 0; i < weights.length; i++) {
    totals[i] = running / sum;
    running += weights[i];
  }
  totals[weights.length] = 1;
  return sum;
}
