import { Guides } from './denoise/guides';
import { Tap } from './denoise/smooth';
import { Batch } from './film/camera';
import { Vec } from './maths/vector';
import { Pick } from './shading/cluster';
import { LightSample } from './shading/emitter';
import { Verdicts } from './shading/lamp-view';
import { Scattered } from './shading/scatter';
import { Branch } from './shading/shade';
import { Spawn } from './shading/spawn';
import { Surface } from './shading/surface';
import { Quad } from './trace/packet';
import { Query } from './trace/query';
import { Stream } from './trace/stream';
import { Bin, Run } from './tree/split';

/** One thread's scratch space. Threads share all memory, so the kernel has no variables outside its functions. */
@unmanaged
export class Thread {
  /** In `classic`: two numbers in [0, 1) that turn this sample's patterns of shadow and occlusion rays. */
  dither: Vec;
  /** In `classic`: the light that the last glass passed unbent. */
  straightOn: Vec;
  /** In `classic`: what `glowLight` gives for the surface about to be shaded, if `openness` is known. */
  glow: Vec;
  /** The weighted sum of the samples of the pixel being antialiased. */
  pixelTotal: Vec;
  pixelWeight: f32;
  pixelUnlit: f32;
  /** The share of the last sample that unlit surfaces cover. */
  unlit: f32;
  /** Tallies for tests: tiles of the film, and samples that weren't finite. */
  tilesDone: i32;
  scrubbedSamples: i32;
  /** In `classic`: how many rays each soft shadow, and the occlusion, may take for this sample. */
  patternRays: i32;
  /** In `classic`: the ambient occlusion of the surface about to be shaded, if the film has it; else −1. */
  openness: f32;
  stack: usize;
  batch: Batch;
  packet: Quad;
  /** What the first of a block's antialiasing probes hit. */
  firstProbes: Quad;
  stream: Stream;
  query: Query;
  surface: Surface;
  shadowQuery: Query;
  shadowRay: Spawn;
  shadowPacket: Quad;
  /** One for each lamp that has a view. */
  verdicts: Verdicts;
  /** In `classic`: a stack of the rays that a sample has grown into. */
  branches: Branch;
  lastBranch: i32;
  /** A vector for each lamp: its visibility from a layer, or −1. */
  lampCache: usize;
  /** How the pixels in and round the tile being marked look. */
  appearances: usize;
  /** A surface that a shadow ray passes through. */
  blocker: Surface;
  /** Where a wandering path goes next, and where the eye's own ray does. */
  scattered: Scattered;
  onward: Scattered;
  wanderingRay: Spawn;
  eyeRay: Spawn;
  lightSample: LightSample;
  pick: Pick;
  /** What the last path showed. */
  guides: Guides;
  taps: Tap;
  runs: Run;
  bins: Bin;
}
