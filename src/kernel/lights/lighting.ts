import { Bsdf } from '../bsdf/bsdf';
import { Child } from '../bvh/node';
import { Camera } from '../camera';
import { newStructs } from '../maths/allocate';
import { QUADS, Quad } from '../trace/packet';
import { Query } from '../trace/query';
import { TraceScratch } from '../trace/scratch';
import { Spawn } from '../trace/spawn';
import { Emitters } from './emitters';
import { Environment } from './environment';
import { LightSample } from './light-sample';
import { EmitterPick } from './light-tree';
import { PunctualLight } from './punctual';

/** A scene's lights, and the geometry that may shade them. */
@unmanaged
export class Lighting {
  /** The TLAS; 0 if there are no instances. */
  root: Child;
  camera: Camera;
  lights: PunctualLight;
  lightCount: i32;
  environment: Environment;
  emitters: Emitters;
  shadows: bool;
  softShadows: bool;
  /** Whether the camera looks through the backs of one-sided faces. */
  isCutaway: bool;
  isPathTraced: bool;
  /** Whether photons carry the light that mirrors and solid glass turn aside. */
  hasCaustics: bool;
  exposure: f32;
}

/** Only this many lights have their hard shadows judged by packets and light buffers. */
export const MAX_JUDGED_LIGHTS = 8;

/** Only this many have their soft shadows probed on the film. */
export const MAX_PROBED_LIGHTS = 8;

/** For one light, a bit for each ray of the camera's packet: whether its hit is certainly lit, or certainly in shadow. */
@unmanaged
export class Verdicts {
  lit: i32;
  shadowed: i32;
}

@unmanaged
export class LightScratch extends TraceScratch {
  shadowQuery: Query = new Query();
  shadowRay: Spawn = new Spawn();
  shadowPacket: Quad = newStructs<Quad>(QUADS);
  /** Glass that a shadow ray passes through. */
  blocker: Bsdf = new Bsdf();
  verdicts: Verdicts = newStructs<Verdicts>(MAX_JUDGED_LIGHTS);
  /** If the surface being shaded is a hit of the camera's packet, its bit in the verdicts; else 0. */
  verdictBit: i32;
  /** For that surface too: the `probeBit` of each light that wholly lights it, and above those, of each that is hidden. */
  probedShadows: i32;
  lightSample: LightSample = new LightSample();
  pick: EmitterPick = new EmitterPick();
}
