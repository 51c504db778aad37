import { aimPath, followPath } from '../film/accumulate';
import { shoot } from '../film/camera-rays';
import { FilmScratch } from '../film/scratch';
import { blendFeatures, copyFeatures, Features, planeOf } from '../integrators/features';
import { Goal } from '../integrators/path';
import { nth } from '../maths/memory';
import { maxf } from '../maths/scalar';
import { absolute, add, div, max4, maxLane, scale, splat, sub, Vec, withW, xOf } from '../maths/vector';
import { PACKET_SIZE } from '../trace/packet';
import { DenoiseJob } from './job';

// Edges, fine textures and blur from the lens leave noise in the features too. A ray that only finds features costs a small
// part of a whole path, so pixels with such detail get more of those.

/** The features get this many times the film's samples, up to a count at which edges are smooth. */
export const FEATURES_PER_SAMPLE = 8;
export const MAX_FEATURE_SAMPLES = 128;
/** A pixel has detail if its features bend by this much. */
const MIN_DETAIL: f32 = 0.03;

/** How far a value is from the mean of its two neighbours, as a share of their size. */
function bend(before: Vec, value: Vec, after: Vec, floor: f32): Vec {
  const around = scale(add(before, after), 0.5);
  return div(absolute(sub(value, around)), add(absolute(add(value, around)), splat(floor)));
}

function contrast(before: Features, features: Features, after: Features): f32 {
  const colors = max4(
    bend(before.albedo, features.albedo, after.albedo, 0.1),
    bend(before.seen, features.seen, after.seen, 0.1),
  );
  return xOf(maxLane(max4(colors, withW(bend(before.plane, features.plane, after.plane, 3), 0))));
}

function hasDetail(job: DenoiseJob, x: i32, y: i32): bool {
  const film = job.render.film;
  const features = nth(film.features, y * film.width + x);
  const across = contrast(nth(features, x ? -1 : 0), features, nth(features, i32(x + 1 < film.width)));
  const down = contrast(
    nth(features, y ? -film.width : 0),
    features,
    nth(features, y + 1 < film.height ? film.width : 0),
  );
  return maxf(across, down) > MIN_DETAIL;
}

/** Fills in a pixel of the job's features. Their plane becomes a unit normal and the logarithm of a distance. */
export function refineFeatures(job: DenoiseJob, x: i32, y: i32, scratch: FilmScratch): void {
  const render = job.render;
  const pixel = y * render.film.width + x;
  const features = nth(job.features, pixel);
  copyFeatures(features, nth(render.film.features, pixel));
  const end = job.samples > 1 && hasDetail(job, x, y) ? min(job.samples * FEATURES_PER_SAMPLE, MAX_FEATURE_SAMPLES) : 0;
  for (let first = job.samples; first < end; first += PACKET_SIZE) {
    const count = min(PACKET_SIZE, end - first);
    for (let ray = 0; ray < count; ray++) aimPath(render, x, y, first + ray, ray, scratch);
    shoot(render, count, scratch);
    for (let ray = 0; ray < count; ray++) {
      followPath(render, ray, first + ray, Goal.Features, scratch);
      blendFeatures(features, scratch.features, <f32>1 / <f32>(first + ray + 1));
    }
  }
  features.plane = planeOf(features, render.camera);
}
