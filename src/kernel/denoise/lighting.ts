import { nth, read } from '../maths/memory';
import { least, most } from '../maths/scalar';
import { add, div, dot, mul, scale, sub, upper, Vec, withW, wOf, zero } from '../maths/vector';
import { DenoiseJob } from './denoise';
import { tintOf } from './guides';
import { falloff, planeGap } from './smooth';

const POOLING_STRICTNESS: f32 = 10;
const GRAIN_FACTOR: f32 = 2;
const OWN_SHARE: f32 = 0.5;

/** A pixel's lighting, and its variance as the spread of its own samples tells it. */
export function separateLighting(job: DenoiseJob, pixel: i32): Vec {
  const film = job.stage.film;
  const guides = nth(film.guides, pixel);
  const tint = tintOf(guides);
  const scattered = upper(zero(), sub(read<Vec>(film.light, pixel), guides.seen));
  const squares = read<f32>(film.squares, pixel);
  // One sample has no spread, and may be wrong by its whole size.
  const variance = job.samples > 1 ? most(0, squares - dot(scattered, scattered)) / <f32>(job.samples - 1) : squares;
  return withW(div(scattered, tint), variance / dot(tint, tint));
}

/**
 * A better variance, from the pixels round about. Well-spread samples have less error than their spread suggests, and
 * neighbours have independent errors, so the noise can be no more than the difference between them.
 */
export function estimateNoise(job: DenoiseJob, x: i32, y: i32): Vec {
  const film = job.stage.film;
  const center = y * film.width + x;
  const guides = nth(job.guides, center);
  const own = read<Vec>(job.source, center);
  let spread: f32 = 0;
  let grain: f32 = 0;
  let total: f32 = 1e-20;
  for (let row = max(y - 2, 0); row <= min(y + 2, film.height - 1); row++) {
    for (let column = max(x - 2, 0); column <= min(x + 2, film.width - 1); column++) {
      const pixel = row * film.width + column;
      const tint = tintOf(nth(film.guides, pixel));
      const weight = falloff(planeGap(guides.plane, nth(job.guides, pixel).plane) * POOLING_STRICTNESS);
      const lighting = read<Vec>(job.source, pixel);
      const across = bendAt(job.source, pixel, column ? 1 : 0, i32(column + 1 < film.width), tint);
      const down = bendAt(job.source, pixel, row ? film.width : 0, row + 1 < film.height ? film.width : 0, tint);
      spread += weight * wOf(lighting) * dot(tint, tint);
      grain += weight * least(across, down);
      total += weight * dot(tint, tint);
    }
  }
  const factor = least(1, (grain * GRAIN_FACTOR) / (spread + 1e-30));
  return withW(own, factor * (wOf(own) * OWN_SHARE + (spread / total) * (<f32>1 - OWN_SHARE)));
}

function bendAt(source: usize, pixel: i32, back: i32, on: i32, tint: Vec): f32 {
  const around = scale(add(read<Vec>(source, pixel - back), read<Vec>(source, pixel + on)), 0.5);
  const bend = mul(sub(read<Vec>(source, pixel), around), tint);
  return dot(bend, bend);
}
