/** GIF counts time in hundredths of a second, and browsers slow any frame shorter than 2 of them down to 10. */
const MIN_DELAY = 2;

/**
 * Picks the frames to keep and each one's delay in hundredths of a second. Rounding is spread out so that the total
 * time stays true, and above 50 frames a second some frames are left out.
 */
export function schedule(frames: readonly number[], fps: number): { frame: number; delay: number }[] {
  const total = Math.max(MIN_DELAY, Math.round((100 * frames.length) / fps));
  const kept = Math.min(frames.length, Math.floor(total / MIN_DELAY));
  const start = (step: number) => Math.round((step * total) / kept);
  return Array.from({ length: kept }, (_, step) => ({
    frame: frames[Math.round((step * frames.length) / kept)],
    delay: start(step + 1) - start(step),
  }));
}
