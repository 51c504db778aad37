import type * as z from 'zod/mini';
import type { Bounds } from '../mesh/bounds.js';
import type { viewOptionsSchema } from './schema/view-options.js';
import type { Vector } from './snapshot.js';

/** The box round a room, the matrix that takes its inside to the cube from −1 to 1, and the inverse. */
export interface Room extends Bounds {
  toCube: Float64Array;
  fromCube: Float64Array;
}

/** The space that a scene takes up over its whole animation, from `measureScene`. */
export interface Framing {
  /** Points on the outline of the objects, rooms left out: three numbers each. */
  points: Float64Array;
  /** The box and a sphere round those points. */
  bounds: Bounds;
  subject: { center: Vector; radius: number };
  /** The scene's largest room, at the start. */
  room?: Room;
  /** The point that a turntable spins about. */
  pivot: Vector;
  /** Points on the outline of the object that the camera follows, measured from its moving middle. */
  followed?: Float64Array;
}

export interface FrameTime {
  /** From 0. */
  frame: number;
  /** In seconds: the frame over the frames a second. */
  time: number;
  /** From 0 to 1 over the animation, as for a track. */
  t: number;
}

/** What every function that renders takes. Each option overrides the scene's own setting. */
export interface ViewOptions extends z.input<typeof viewOptionsSchema> {
  /** From `measureScene`: keeps the camera steady and saves measuring again. */
  framing?: Framing;
  /** Is called and awaited before each frame of a sequence, in order, and may change the scene. */
  onFrame?: (when: FrameTime) => void | Promise<void>;
}
