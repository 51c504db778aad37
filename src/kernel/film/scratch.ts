import { Instance } from '../bvh/instance';
import { IntegratorScratch } from '../integrators/scratch';
import { newArray, newStructs } from '../maths/allocate';
import { none } from '../maths/memory';
import { Vec } from '../maths/vector';
import { PACKET_SIZE, QUADS, Quad } from '../trace/packet';

export const MAX_TILE = 32;

/** Up to 16 points of the film, to be traced together. Each field is an array. */
@unmanaged
export class Batch {
  x: usize = newArray<f32>(PACKET_SIZE);
  y: usize = newArray<f32>(PACKET_SIZE);
  /** Two random numbers each, for the point on the lens. */
  lens: usize = newArray<Vec>(PACKET_SIZE);
  /** Filled in by `shoot`, if the rays don't all start at the camera. */
  origins: usize = newArray<Vec>(PACKET_SIZE);
  /** For the caller's use: which pixel and which of its samples each point is. */
  pixels: usize = newArray<i32>(PACKET_SIZE);
  samples: usize = newArray<i32>(PACKET_SIZE);
}

/** What a ray meets just beside a line. */
@unmanaged
export class LineProbe {
  position: Vec;
  /** On the side that the ray came from. */
  normal: Vec;
  instance: Instance = none<Instance>();
  hasHit: bool;
  /** Whether the line lies on that surface. */
  touches: bool;
  isDark: bool;
}

@unmanaged
export class FilmScratch extends IntegratorScratch {
  batch: Batch = new Batch();
  /** What the first of a block's antialiasing probes hit. */
  firstProbes: Quad = newStructs<Quad>(QUADS);
  /** How the pixels in and round the tile being searched for edges look. */
  appearances: usize = newArray<Vec>((MAX_TILE + 2) * (MAX_TILE + 2));
  /** Weighted sums over the samples of the pixel being antialiased. */
  pixelTotal: Vec;
  pixelUnlit: f32;
  pixelWeight: f32;
  leftProbe: LineProbe = new LineProbe();
  rightProbe: LineProbe = new LineProbe();
  /** Tallies for tests: tiles of the film, and samples that weren't finite. */
  tilesDone: i32;
  scrubbedSamples: i32;
}
