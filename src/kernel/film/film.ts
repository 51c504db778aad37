import { Guides } from '../denoise/guides';
import { Encoding } from '../shading/image';

/** The picture in the making. Each array has one entry a pixel; one that isn't wanted has address 0. */
@unmanaged
export class Film {
  width: i32;
  height: i32;
  /** The mean of the samples so far: linear premultiplied colour, and coverage. */
  light: usize;
  /** The normal and the depth. */
  geometry: usize;
  /** In `path`, for the denoiser: the mean of the samples' guides, and of their squared lighting. */
  guides: Guides;
  squares: usize;
  /** Outside `path`: a byte that says how much the pixel needs antialiasing. */
  marks: usize;
  /** For ambient occlusion: a float for how open the surface at the pixel's centre is, and one for its distance. */
  openness: usize;
  distances: usize;
  /** Where glowing meshes light a `classic` picture: their light at the centre, and the same blurred. */
  rawGlow: usize;
  glow: usize;
  /** A float for the share that unlit surfaces cover, which tone mapping leaves alone. */
  unlit: usize;
  /** Whether any camera ray has hit anything. */
  showsSomething: bool;
  exposure: f32;
  toneMaps: bool;
  encoding: Encoding;
}
