import { squaredLighting, tintOf } from '../integrators/features';
import { nth, read } from '../maths/memory';
import { lerp, maxf, minf } from '../maths/scalar';
import { add, div, dot, max4, mul, scale, sub, sum, Vec, withW, wOf, zero } from '../maths/vector';
import { DenoiseJob } from './job';
import { dotAll, falloff } from './weights';

/** Noise is judged from the pixels this near, if their planes are alike. */
const RADIUS = 2;
const POOL_COST: f32 = 10;
/** The share of a pixel's variance that is its own and not theirs: it lets a lone bright speck be smoothed away. */
const OWN_SHARE: f32 = 0.15;

/** A pixel's lighting, and its variance as the spread of its own samples tells it. */
export function demodulate(job: DenoiseJob, pixel: i32): Vec {
  const film = job.render.film;
  const features = nth(film.features, pixel);
  const tint = tintOf(features);
  const scattered = max4(zero(), sub(read<Vec>(film.light, pixel), features.seen));
  const squares = read<f32>(film.squares, pixel);
  // One sample has no spread, and may be wrong by its whole size.
  const variance =
    job.samples > 1 ? maxf(0, squares - squaredLighting(scattered, features)) / <f32>(job.samples - 1) : squares;
  return withW(div(scattered, tint), variance / sum(tint));
}

/** The square of how far a pixel's light is from the mean of two neighbours'. */
function squaredBend(lighting: usize, before: i32, pixel: i32, after: i32, tint: Vec): f32 {
  const around = scale(add(read<Vec>(lighting, before), read<Vec>(lighting, after)), 0.5);
  const bend = sub(read<Vec>(lighting, pixel), around);
  return dot(mul(bend, bend), tint);
}

/**
 * The lighting with a better variance. Well-spread samples have less error than their spread suggests. But neighbours'
 * errors are independent, so the noise can be no more than the picture bends from one pixel to the next.
 */
export function estimateVariance(job: DenoiseJob, x: i32, y: i32): Vec {
  const film = job.render.film;
  const width = film.width;
  const own = read<Vec>(job.source, y * width + x);
  const ownPlane = nth(job.features, y * width + x).plane;
  let variances: f32 = 1e-30;
  let bends: f32 = 0;
  let weights: f32 = 0;
  for (let row = max(y - RADIUS, 0); row <= min(y + RADIUS, film.height - 1); row++) {
    const above = row ? width : 0;
    const below = row + 1 < film.height ? width : 0;
    for (let column = max(x - RADIUS, 0); column <= min(x + RADIUS, width - 1); column++) {
      const pixel = row * width + column;
      const tint = tintOf(nth(film.features, pixel));
      const plane = sub(nth(job.features, pixel).plane, ownPlane);
      const likeness = falloff(dotAll(plane, plane) * POOL_COST);
      const across = squaredBend(job.source, pixel - i32(column > 0), pixel, pixel + i32(column + 1 < width), tint);
      const down = squaredBend(job.source, pixel - above, pixel, pixel + below, tint);
      variances += likeness * sum(tint) * wOf(read<Vec>(job.source, pixel));
      weights += likeness * sum(tint);
      bends += likeness * minf(across, down);
    }
  }
  return withW(own, lerp(variances / weights, wOf(own), OWN_SHARE) * minf(1, bends / variances));
}
