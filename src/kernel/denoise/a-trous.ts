import { planeOf, tintOf } from '../integrators/features';
import { nth, read } from '../maths/memory';
import { maxf, square } from '../maths/scalar';
import { add, along, div, dot, min4, mul, scale, sub, sum, Vec, vec, withW, wOf, zero } from '../maths/vector';
import { DenoiseJob, DenoiseScratch, TAP_RADIUS, Tap } from './job';
import { dotAll, falloff } from './weights';

// Averages each pixel with those that show a like surface and whose lighting differs by no more than noise explains.
// Each round reaches twice as far as the last (Dammertz et al., "Edge-Avoiding À-Trous Wavelet Transform", 2010), and
// tracks the noise that is left (Schied et al., "Spatiotemporal Variance-Guided Filtering", 2017).

// How much the square of each difference counts against a tap, and how much more in each later round.
const LIGHTING_COST: f32 = 0.1;
const LIGHTING_COST_RISE: f32 = 0.05;
const PLANE_COST: f32 = 4;
const PLANE_COST_RISE: f32 = 12;
const COLOR_COST: f32 = 4;
const STEP_COST: f32 = 0.23;

/** The size of a step, or of a change in colour, beside a change in the normal. */
const PLACE_SCALE: f32 = 0.28;
/** Differences whose square is well under this aren't worth balancing. */
const MIN_SPREAD: f32 = 0.01;

/** Fills `taps` with the pixels that are like this one, and gives their number. */
function gatherTaps(job: DenoiseJob, x: i32, y: i32, taps: Tap): i32 {
  const film = job.render.film;
  const own = read<Vec>(job.source, y * film.width + x);
  const ownFeatures = nth(job.features, y * film.width + x);
  const ownTint = tintOf(ownFeatures);
  const lightingCost = LIGHTING_COST + LIGHTING_COST_RISE * <f32>job.round;
  const planeCost = PLANE_COST + PLANE_COST_RISE * <f32>job.round;
  let count = 0;
  for (let down = -TAP_RADIUS; down <= TAP_RADIUS; down++) {
    const row = y + (down << job.round);
    for (let across = -TAP_RADIUS; across <= TAP_RADIUS; across++) {
      const column = x + (across << job.round);
      if (<u32>row >= <u32>film.height || <u32>column >= <u32>film.width) continue;
      const tap = nth(taps, count);
      // Raw lighting goes with the features of the same samples. The first round carries it over to the sharper ones.
      const features = nth(job.round ? job.features : film.features, row * film.width + column);
      const lighting = read<Vec>(job.source, row * film.width + column);
      const tint = tintOf(features);
      const plane = sub(job.round ? features.plane : planeOf(features, job.render.camera), ownFeatures.plane);
      const color = div(sub(tint, ownTint), add(tint, ownTint));
      const change = sub(lighting, own);
      const shown = min4(tint, ownTint);
      const surprise = dot(mul(change, change), shown) / ((wOf(own) + wOf(lighting)) * sum(shown) + 1e-30);
      const steps = <f32>(across * across + down * down);
      const weight = falloff(
        surprise * lightingCost + dotAll(plane, plane) * planeCost + dot(color, color) * COLOR_COST + steps * STEP_COST,
      );
      tap.lighting = lighting;
      tap.tint = tint;
      tap.plane = plane;
      tap.place = scale(vec(<f32>across, <f32>down, sum(color)), PLACE_SCALE);
      tap.weight = weight * sum(tint);
      count += i32(tap.weight > 1e-12);
    }
  }
  return count;
}

/** How far a tap lies in the direction that the taps lean. */
function leanOf(tap: Tap, plane: Vec, place: Vec): f32 {
  return dotAll(tap.plane, plane) + dot(tap.place, place);
}

/**
 * The taps' mean lighting, and its variance. At an edge or on a curve, more of them lie to one side, and a plain mean
 * would take on that side's light. So weight moves to the other side until they balance, as in fitting a straight line.
 */
function balancedMean(taps: Tap, count: i32): Vec {
  let plane = zero();
  let place = zero();
  let weight: f32 = 0;
  for (let i = 0; i < count; i++) {
    const tap = nth(taps, i);
    plane = along(plane, tap.plane, tap.weight);
    place = along(place, tap.place, tap.weight);
    weight += tap.weight;
  }
  plane = scale(plane, <f32>1 / weight);
  place = scale(place, <f32>1 / weight);
  const lean = (dotAll(plane, plane) + dot(place, place)) * weight;
  let spread = lean * MIN_SPREAD + 1e-30;
  for (let i = 0; i < count; i++) spread += nth(taps, i).weight * square(leanOf(nth(taps, i), plane, place));
  const slope = lean / spread;

  let total = zero();
  let shares = zero();
  let variance: f32 = 0;
  for (let i = 0; i < count; i++) {
    const tap = nth(taps, i);
    const share = (tap.weight / weight) * maxf(0.01, <f32>1 - slope * leanOf(tap, plane, place));
    // A red surface says little about the blue light that falls on it.
    const byChannel = scale(tap.tint, share / sum(tap.tint));
    total = add(total, mul(tap.lighting, byChannel));
    shares = add(shares, byChannel);
    variance += wOf(tap.lighting) * square(share);
  }
  return withW(div(total, shares), variance / square(sum(shares)));
}

export function aTrous(job: DenoiseJob, x: i32, y: i32, scratch: DenoiseScratch): Vec {
  const own = read<Vec>(job.source, y * job.render.film.width + x);
  const count = wOf(own) > 0 ? gatherTaps(job, x, y, scratch.taps) : 0;
  return count ? balancedMean(scratch.taps, count) : own;
}
