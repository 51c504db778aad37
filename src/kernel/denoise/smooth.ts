import { nth, read } from '../maths/memory';
import { most, square } from '../maths/scalar';
import { add, div, dot, mul, scale, sub, sum, Vec, withW, wOf, zero } from '../maths/vector';
import { DenoiseJob } from './denoise';
import { tintOf } from './guides';

// Averages each pixel with those that show a like surface and whose lighting differs by no more than noise explains.
// Each round reaches twice as far as the last (Dammertz et al., "Edge-Avoiding À-Trous Wavelet Transform", 2010), and
// tracks the noise that is left (Schied et al., "Spatiotemporal Variance-Guided Filtering", 2017).

const LIGHTING_STRICTNESS: f32 = 0.15;
const PLANE_STRICTNESS: f32 = 10;
const SPREAD_STRICTNESS: f32 = 0.3;
const STRICTNESS_RISE: f32 = 0;

/** About e to the −x, but quick, and 0 from 8 on. */
export function falloff(x: f32): f32 {
  return square(square(square(most(0, <f32>1 - x * 0.125))));
}

export function planeGap(plane: Vec, other: Vec): f32 {
  const squares = mul(sub(plane, other), sub(plane, other));
  return sum(squares) + wOf(squares);
}

export function smoothLighting(job: DenoiseJob, x: i32, y: i32): Vec {
  const film = job.stage.film;
  const center = y * film.width + x;
  const own = read<Vec>(job.source, center);
  if (wOf(own) === 0) return own;
  const plane = nth(job.guides, center).plane;
  const ownTint = tintOf(nth(job.guides, center));
  let total = zero();
  let weights = zero();
  let variance: f32 = 0;
  const strict = LIGHTING_STRICTNESS * (<f32>1 + STRICTNESS_RISE * <f32>ctz(job.spacing));
  for (let down = -2; down <= 2; down++) {
    const row = y + down * job.spacing;
    if (<u32>row >= <u32>film.height) continue;
    for (let across = -2; across <= 2; across++) {
      const column = x + across * job.spacing;
      if (<u32>column >= <u32>film.width) continue;
      const pixel = row * film.width + column;
      const lighting = read<Vec>(job.source, pixel);
      const tint = tintOf(nth(film.guides, pixel));
      const shared = mul(tint, ownTint);
      const difference = sub(lighting, own);
      const surprise = dot(mul(difference, difference), shared) / ((wOf(own) + wOf(lighting)) * sum(shared) + 1e-30);
      const gap = planeGap(plane, nth(job.guides, pixel).plane) * PLANE_STRICTNESS;
      const weight = scale(
        tint,
        falloff(surprise * strict + gap + <f32>(across * across + down * down) * SPREAD_STRICTNESS),
      );
      total = add(total, mul(lighting, weight));
      weights = add(weights, weight);
      variance += wOf(lighting) * square(sum(weight));
    }
  }
  return withW(div(total, weights), variance / square(sum(weights)));
}
