import { Camera } from './film/camera';
import { Film } from './film/film';
import { Vec } from './maths/vector';
import { Emitters } from './shading/emitter';
import { Ground } from './shading/ground';
import { Lamp } from './shading/lamp';
import { Sky } from './shading/sky';
import { Child } from './tree/node';

export enum Mode {
  Classic,
  Path,
  Depth,
  Normals,
}

export enum Backdrop {
  Color,
  Transparent,
  Environment,
}

/** Everything that one picture is made from. */
@unmanaged
export class Stage {
  background: Vec;
  backdrop: Backdrop;
  /** The tree of instances; 0 if there are none. */
  root: Child;
  camera: Camera;
  film: Film;
  lamps: Lamp;
  lampCount: i32;
  sky: Sky;
  emitters: Emitters;
  ground: Ground;
  mode: Mode;
  samples: i32;
  bounces: i32;
  seed: u32;
  shadows: bool;
  softShadows: bool;
  /** Whether the camera looks through the backs of one-sided faces. */
  isCutaway: bool;
  cutawayProbes: i32;
  /** How far a surface shades its neighbours from the sky in `classic`; 0 for not at all. */
  occlusionReach: f32;
  depthNear: f32;
  depthFar: f32;
}
