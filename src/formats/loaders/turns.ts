/** Keys this close were baked, one to a frame, and their angles may jump by whole turns that mean nothing. */
const BAKED_SPAN = 1 / 20;
const DEGREES_PER_STEP = 15;
const MAX_STEPS = 96;

/**
 * Angles may make whole turns between two keys, which quaternions can't. Gives the times at which to sample them
 * instead. Each of `angles` has degrees for each key.
 */
export function subdivideTurns(times: number[], angles: ArrayLike<number>[]): number[] {
  return times.flatMap((time, key) => {
    const span = time - times[key - 1];
    if (!(span > BAKED_SPAN)) return time;
    const turn = Math.max(...angles.map((degrees) => Math.abs(degrees[key] - degrees[key - 1])));
    const steps = Math.min(Math.ceil(turn / DEGREES_PER_STEP) || 1, MAX_STEPS);
    return Array.from({ length: steps }, (_, step) => time - span * (1 - (step + 1) / steps));
  });
}
