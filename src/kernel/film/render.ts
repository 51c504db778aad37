import { Scene } from '../integrators/scene';
import { Film } from './film';

export enum Mode {
  Classic,
  Path,
  Depth,
  Normals,
}

/** Everything that one picture is made from. */
@unmanaged
export class Render extends Scene {
  film: Film;
  mode: Mode;
  samples: i32;
  seed: u32;
  cutawayProbes: i32;
  depthNear: f32;
  depthFar: f32;
}
