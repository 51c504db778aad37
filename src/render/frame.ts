/** A finished picture. It owns its arrays. */
export interface Frame {
  width: number;
  height: number;
  /** Straight-alpha sRGB bytes, four a pixel, top row first. */
  data: Uint8Array;
  /** The most samples that a pixel took. Rendering with this number gives the same bytes. */
  samples: number;
  /** With `linear: true`: premultiplied linear red, green, blue and coverage, tone mapped, with no background. */
  linear?: Float32Array;
  /** With `geometry: true`: the unit normal (x right, y up, z to the viewer) and the depth; all 0 for a miss. */
  geometry?: Float32Array;
}
