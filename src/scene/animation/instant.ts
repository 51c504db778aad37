/** A point in an animation. Tracks go by `t`, and clips by `time`. */
export interface Instant {
  /** From 0 to 1. */
  t: number;
  /** In seconds from the start. */
  time: number;
  /** Whether the animation repeats, so that its end runs into its start. */
  loop: boolean;
}

export const start: Instant = { t: 0, time: 0, loop: false };
