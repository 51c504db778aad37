import { Features } from '../integrators/features';
import { read, write } from '../maths/memory';
import { Vec } from '../maths/vector';
import { Encoding } from '../surface/mipmap';
import { Aov } from './generated/aov';

@unmanaged
export class GlossPixel {
  /** What `traceGloss` gave; in the end, what the samples use. */
  light: Vec;
  blurred: Vec;
  /** The vertex normal, and the lobe's alpha, which is negative for refraction. */
  guide: Vec;
  /** One over how many pixels wide the lobe blurs its image; and that width, from the mean of its neighbours. */
  sharpness: f32;
  blur: f32;
  mayBeSharp: bool;
}

/** The picture in the making. Each array has one entry a pixel; one that isn't wanted has address 0. */
@unmanaged
export class Film {
  width: i32;
  height: i32;
  /** The mean of the samples so far: linear premultiplied colour, and coverage. */
  light: usize;
  /** For each `Aov`, the address of its array of vectors. */
  aovs: usize;
  /** Whether any of those is taken at pixel centres. */
  hasCenterAovs: bool;
  /** In `path`, for the denoiser: the mean of the samples' features, and of their squared lighting. */
  features: Features;
  squares: usize;
  /** Outside `path`: a byte that says how much the pixel needs antialiasing. */
  marks: usize;
  /** For ambient occlusion: a float for the surface at the pixel's centre, and one for its distance. */
  ao: usize;
  distances: usize;
  /** Where emitters light a `classic` picture: their light at the centre, and the same blurred. */
  rawEmitterLight: usize;
  emitterLight: usize;
  /** Where `classic` may show blurred images: a `GlossPixel` for the surface at the centre. */
  gloss: GlossPixel;
  /** A byte that says whether that is filled in. */
  hasGloss: usize;
  /** A float for the share that unlit surfaces cover, which tone mapping leaves alone. */
  unlit: usize;
  /** Where lines are drawn: a byte, as ink.ts has it. */
  ink: usize;
  /** Whether any camera ray has hit anything. */
  showsSomething: bool;
  toneMaps: bool;
  encoding: Encoding;
}

export function wantsAov(film: Film, aov: Aov): bool {
  return read<usize>(film.aovs, aov) !== 0;
}

export function writeAov(film: Film, aov: Aov, pixel: i32, value: Vec): void {
  if (wantsAov(film, aov)) write<Vec>(read<usize>(film.aovs, aov), pixel, value);
}
