import type { Aovs } from '../scene/aovs.js';
import type { ViewName } from '../scene/schema/drawing.js';

/** A finished picture. It owns its arrays. */
export interface Frame extends Aovs<Float32Array> {
  width: number;
  height: number;
  /** Straight-alpha sRGB bytes, four a pixel, top row first. */
  data: Uint8Array;
  /** The most samples that a pixel took. Rendering with this number gives the same bytes. */
  samples: number;
  /** On a sheet, the pixels that each named view takes up. */
  views?: { name: ViewName; x: number; y: number; width: number; height: number }[];
}
