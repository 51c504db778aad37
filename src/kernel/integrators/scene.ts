import { Lighting } from '../lights/lighting';
import { Vec } from '../maths/vector';
import { PhotonMap } from './photon-map';
import { RadianceCache } from './radiance-cache';

export enum Backdrop {
  Color,
  Transparent,
  Environment,
}

/** A shadow catcher: an unseen floor that shows only its shadow, which is worked out beforehand on a square grid. */
@unmanaged
export class ShadowCatcher {
  corner: Vec;
  normal: Vec;
  /** The steps from one cell to the next. */
  across: Vec;
  down: Vec;
  /** The box round the objects. */
  min: Vec;
  max: Vec;
  cells: i32;
  /** How far things shade it. */
  radius: f32;
  raw: usize;
  blurred: usize;
}

/** All that an integrator needs to know. */
@unmanaged
export class Scene extends Lighting {
  background: Vec;
  backdrop: Backdrop;
  catcher: ShadowCatcher;
  /** 0 unless `hasCaustics`. */
  photons: PhotonMap;
  /** 0 unless paths are denoised. */
  cache: RadianceCache;
  bounces: i32;
  /** How far ambient occlusion looks in `classic`; 0 for not at all. */
  aoRadius: f32;
  /** Whether `classic` blurs the images in rough surfaces. If not, they fade with roughness. */
  blursImages: bool;
}
