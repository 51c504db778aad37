import { blendFeatures, copyFeatures, squaredLighting } from '../integrators/features';
import { Goal, tracePath } from '../integrators/path';
import { Backdrop } from '../integrators/scene';
import { exists, nth, read, write } from '../maths/memory';
import { hash, sobol } from '../maths/random';
import { lerp } from '../maths/scalar';
import { add, mix, Vec, wOf, zOf } from '../maths/vector';
import { resumeRay, shoot } from './camera-rays';
import { finite } from './finite';
import { Render } from './render';
import { coverHighlights } from './sample';
import { FilmScratch } from './scratch';

function keyOf(render: Render, pixel: i32): u32 {
  return hash(pixel) + render.seed;
}

/** Makes one of a pixel's samples a ray of the scratch's batch. */
export function aimPath(render: Render, x: i32, y: i32, sample: i32, ray: i32, scratch: FilmScratch): void {
  const batch = scratch.batch;
  const pixel = y * render.film.width + x;
  const random = sobol(sample, keyOf(render, pixel));
  write<f32>(batch.x, ray, <f32>x + (render.samples === 1 ? <f32>0.5 : zOf(random)));
  write<f32>(batch.y, ray, <f32>y + (render.samples === 1 ? <f32>0.5 : wOf(random)));
  write<Vec>(batch.lens, ray, random);
  write<i32>(batch.pixels, ray, pixel);
}

/** Carries on a ray of the batch once it has been shot. Gives its scattered light, and fills in `scratch.features`. */
export function followPath(render: Render, ray: i32, sample: i32, goal: Goal, scratch: FilmScratch): Vec {
  const key = keyOf(render, read<i32>(scratch.batch.pixels, ray));
  resumeRay(render, ray, scratch.eyeRay, scratch);
  const light = tracePath(render, sample, key, goal, scratch);
  const features = scratch.features;
  features.albedo = finite(features.albedo, scratch);
  features.plane = finite(features.plane, scratch);
  features.seen = finite(features.seen, scratch);
  return finite(light, scratch);
}

/** Shoots one sample of each pixel of a 4×4 block, and gives how many those are. */
function shootBlock(render: Render, left: i32, top: i32, sample: i32, scratch: FilmScratch): i32 {
  let count = 0;
  for (let y = top; y < min(top + 4, render.film.height); y++) {
    for (let x = left; x < min(left + 4, render.film.width); x++) aimPath(render, x, y, sample, count++, scratch);
  }
  shoot(render, count, scratch);
  return count;
}

/** Traces paths that fill the radiance cache and leave the film alone. */
export function trainOnBlock(render: Render, left: i32, top: i32, sample: i32, scratch: FilmScratch): void {
  if (hash(((top << 16) | left) + hash(sample)) % <u32>render.cache.stride) return;
  const count = shootBlock(render, left, top, sample, scratch);
  scratch.isTraining = true;
  for (let ray = 0; ray < count; ray++) followPath(render, ray, sample, Goal.Light, scratch);
  scratch.isTraining = false;
}

/** Adds one path to each pixel of a 4×4 block. Means grow a sample at a time, so the size of passes can't change them. */
export function accumulateBlock(render: Render, left: i32, top: i32, sample: i32, scratch: FilmScratch): void {
  const film = render.film;
  const goal = exists(film.features) ? Goal.LightAndFeatures : Goal.Light;
  const share = <f32>1 / <f32>(sample + 1);
  const count = shootBlock(render, left, top, sample, scratch);
  for (let ray = 0; ray < count; ray++) {
    const pixel = read<i32>(scratch.batch.pixels, ray);
    const scattered = followPath(render, ray, sample, goal, scratch);
    let color = add(scratch.features.seen, scattered);
    if (render.backdrop === Backdrop.Transparent) color = coverHighlights(color);
    write<Vec>(film.light, pixel, sample ? mix(read<Vec>(film.light, pixel), color, share) : color);
    if (film.unlit)
      write<f32>(film.unlit, pixel, sample ? lerp(read<f32>(film.unlit, pixel), scratch.unlit, share) : scratch.unlit);
    if (goal === Goal.Light) continue;

    const squared = squaredLighting(scattered, scratch.features);
    write<f32>(film.squares, pixel, sample ? lerp(read<f32>(film.squares, pixel), squared, share) : squared);
    if (sample) blendFeatures(nth(film.features, pixel), scratch.features, share);
    else copyFeatures(nth(film.features, pixel), scratch.features);
  }
}
