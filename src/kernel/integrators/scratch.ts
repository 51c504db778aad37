import { Bsdf } from '../bsdf/bsdf';
import { BsdfSample } from '../bsdf/sample';
import { LightScratch } from '../lights/lighting';
import { PunctualLight } from '../lights/punctual';
import { newArray, newStructs } from '../maths/allocate';
import { none } from '../maths/memory';
import { Vec } from '../maths/vector';
import { Spawn } from '../trace/spawn';
import { Features } from './features';

/** How the eye comes to look along a ray. */
export enum Sight {
  Direct,
  ThroughGlass,
  InMirror,
  /** Straight from a rough reflection. A miss shows the branch's `beyond`. */
  InGloss,
}

/** Room for the rays that wait their turn. Past it, reflections show the background and glass bends nothing. */
export const MAX_BRANCHES = 1024;

/** One straight stretch of the tree of rays that a camera ray grows into. */
@unmanaged
export class Branch extends Spawn {
  /** Its share of the pixel, by colour. */
  throughput: Vec;
  beyond: Vec;
  sight: Sight;
  /** The roughness of the surfaces that it has come by, taken together. */
  blur: f32;
  /** How many more rough reflections may be traced from it. */
  glossesLeft: i32;
  bounce: i32;
  /** How many more panes may reflect it. Those in a pane's own reflection don't, or rays would multiply. */
  glintsLeft: i32;
  isDone: bool;
}

/** In the fourth lane of a gloss that isn't known. */
export const NO_GLOSS: f32 = -1;

/** As `limits.lights`. */
const MAX_LIGHTS = 1024;

@unmanaged
export class IntegratorScratch extends LightScratch {
  /** The surface being shaded. */
  bsdf: Bsdf = new Bsdf();
  /** The share of the last sample that unlit surfaces cover. */
  unlit: f32;

  // For `classic`.
  /** Two numbers in [0, 1) that turn this sample's patterns of shadow and occlusion rays. */
  dither: Vec;
  /** How many rays each soft shadow, and the occlusion, may take for this sample. */
  patternRays: i32;
  /** The ambient occlusion of the surface about to be shaded, or −1; and with it, what `emitterLighting` gives. */
  ao: f32;
  emitterLight: Vec;
  /** Likewise what `traceGloss` gives, or NO_GLOSS. */
  gloss: Vec;
  /** How far the nearest thing was that `traceGloss` met. */
  nearestHit: f32;
  /** The shares of the surface's specular lobe and of its coat for which rays were started. */
  tracedSpecular: f32;
  tracedCoat: f32;
  /** The light that the last glass passed unbent. */
  straightOn: Vec;
  /** A stack of the rays that a sample has grown into. */
  branches: Branch = newStructs<Branch>(MAX_BRANCHES);
  lastBranch: i32;
  /** While `sharesVisibility`, each light's visibility from the layers so far, or −1. */
  visibilities: usize = newArray<Vec>(MAX_LIGHTS);
  sharesVisibility: bool;

  // For `path`: the ray that shows the eye an image, and the one that gathers indirect light.
  eyeRay: Spawn = new Spawn();
  eyeSample: BsdfSample = new BsdfSample();
  indirectRay: Spawn = new Spawn();
  indirectSample: BsdfSample = new BsdfSample();
  /** Whether the path trains the radiance cache; and if so the cell, its weight there, and its light before that. */
  isTraining: bool;
  cacheKey: u64;
  cacheWeight: Vec;
  lightBefore: Vec;
  /** Where the photon being traced comes from. */
  photonLight: PunctualLight = none<PunctualLight>();
  /** What the last path showed. */
  features: Features = new Features();
}
