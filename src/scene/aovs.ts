/**
 * Arbitrary output variables: arrays of four floats a pixel that a frame has if the option of that name is true. The
 * kernel's `Aov` enum is generated from this table. `pass` says when the kernel writes each.
 */
export const aovs = {
  /** Premultiplied linear red, green, blue and coverage, tone mapped, with no background. */
  linear: { pass: 'resolve' },
  /** The same before tone mapping, so that it may pass 1, and laid over the background unless that is transparent. */
  hdr: { pass: 'resolve' },
  /** The unit normal (x right, y up, z to the viewer) and the depth; all 0 for a miss. */
  geometry: { pass: 'centers' },
  /** How much of the pixel the lines of `edges` and `wireframe` cover, in all four. */
  ink: { pass: 'resolve' },
} as const;

/** One `Value` for each AOV. */
export type Aovs<Value> = { -readonly [Name in keyof typeof aovs]?: Value };
export const aovNames = Object.keys(aovs) as (keyof typeof aovs)[];

export const hasCenterAovs = (wanted: typeof aovNames): boolean => wanted.some((name) => aovs[name].pass === 'centers');
