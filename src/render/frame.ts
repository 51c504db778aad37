import type { Aovs } from '../scene/aovs.js';
import type { DataPasses } from '../scene/data-passes.js';
import type { ViewName } from '../scene/schema/drawing.js';
import type { FrameCamera } from './frame-camera.js';

/** A finished picture. It owns its arrays. */
export interface Frame extends Aovs<Float32Array> {
  width: number;
  height: number;
  /** Straight-alpha sRGB bytes, four a pixel, top row first. */
  data: Uint8Array;
  /** The most samples that a pixel took. Rendering with this number gives the same bytes. */
  samples: number;
  /** On a sheet, the pixels that each named view takes up, and a camera that projects it onto the whole sheet. */
  views?: { name: ViewName; x: number; y: number; width: number; height: number; camera: FrameCamera }[];
  /** The camera that took it, with all that was fitted worked out. */
  camera: FrameCamera;
  /** Those that the option `passes` names. */
  passes?: DataPasses;
  /** With the `id` pass: at each id, the name of that object, or of the nearest named group round it. */
  idNames?: (string | undefined)[];
}
