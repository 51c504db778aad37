import { FAR, maxf, smoothstep, square } from '../maths/scalar';
import { dot, length, scale, sub, Vec } from '../maths/vector';
import { LightSample } from './light-sample';

/** What a light with hard shadows has seen: a grid of cells over an octahedron round it, filled in as they are needed. */
@unmanaged
export class LightBuffer {
  /** Two squares of `size` × `size` cells, for +z and −z. A cell holds an instance and a face, or UNKNOWN or MIXED. */
  cells: usize;
  size: i32;
}

/** A directional, point or spot light. Rays never hit one: its size only softens shadows and widens highlights. */
@unmanaged
export class PunctualLight {
  color: Vec;
  /** Where it is or, if it is distant, the direction to it. */
  position: Vec;
  /** A spot light fades between two cosines of the angle to this axis, which points back at the light. */
  axis: Vec;
  outerCosine: f32;
  innerCosine: f32;
  /** For a distant light, at distance 1. */
  radius: f32;
  /** 1 over the distance at which it has faded to nothing, or 0. */
  inverseRange: f32;
  /** 0 if it has none. */
  buffer: LightBuffer;
  /** If its hard shadows are judged by packets, where a thread keeps the verdicts; else −1. */
  slot: i32;
  /** If its soft shadows are probed on the film, a bit of its own; else 0. */
  probeBit: i32;
  isDistant: bool;
  isSpot: bool;
}

/** The share of a light that it sends back along `toLight`. */
export function spotFalloff(light: PunctualLight, toLight: Vec): f32 {
  return light.isSpot ? smoothstep(light.outerCosine, light.innerCosine, dot(toLight, light.axis)) : 1;
}

export function samplePunctual(light: PunctualLight, point: Vec, sample: LightSample): void {
  sample.direction = light.position;
  sample.light = light.color;
  sample.distance = FAR;
  sample.spread = light.radius;
  if (light.isDistant) return;
  const offset = sub(light.position, point);
  const distance = length(offset);
  const nearness = <f32>1 / distance;
  const toLight = scale(offset, nearness);
  sample.direction = toLight;
  // The window that KHR_lights_punctual recommends.
  const window = maxf(0, <f32>1 - square(square(distance * light.inverseRange)));
  sample.light = scale(light.color, nearness * nearness * window * spotFalloff(light, toLight));
  sample.distance = distance;
  sample.spread = light.radius * nearness;
}
