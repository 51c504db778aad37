import { Instance } from '../bvh/instance';
import { none } from '../maths/memory';
import { Vec } from '../maths/vector';

/** Light that arrives from one direction, unless something is in the way. */
@unmanaged
export class LightSample {
  direction: Vec;
  light: Vec;
  distance: f32;
  pdf: f32;
  /** For a punctual light: its radius over its distance. */
  spread: f32;
  /** For an emitter. */
  instance: Instance = none<Instance>();
}
