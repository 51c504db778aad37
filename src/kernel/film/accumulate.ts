import { blendGuides, copyGuides, squaredLighting } from '../denoise/guides';
import { exists, nth, read, write } from '../maths/memory';
import { hash, sobol } from '../maths/random';
import { lerp } from '../maths/scalar';
import { add, mix, Vec, wOf, zOf } from '../maths/vector';
import { Goal, tracePath } from '../shading/path';
import { Backdrop, Stage } from '../stage';
import { Thread } from '../thread';
import { resumeRay, shoot } from './camera';
import { coverHighlights, finite } from './sample';

function keyOf(stage: Stage, pixel: i32): u32 {
  return hash(pixel) + stage.seed;
}

/** Makes one of a pixel's samples a ray of the thread's batch. */
export function aimPath(stage: Stage, x: i32, y: i32, sample: i32, ray: i32, thread: Thread): void {
  const batch = thread.batch;
  const pixel = y * stage.film.width + x;
  const random = sobol(sample, keyOf(stage, pixel));
  write<f32>(batch.x, ray, <f32>x + (stage.samples === 1 ? <f32>0.5 : zOf(random)));
  write<f32>(batch.y, ray, <f32>y + (stage.samples === 1 ? <f32>0.5 : wOf(random)));
  write<Vec>(batch.lens, ray, random);
  write<i32>(batch.pixels, ray, pixel);
}

/** Carries on a ray of the batch once it has been shot. Gives its scattered light, and fills in `thread.guides`. */
export function followPath(stage: Stage, ray: i32, sample: i32, goal: Goal, thread: Thread): Vec {
  const key = keyOf(stage, read<i32>(thread.batch.pixels, ray));
  resumeRay(stage, ray, thread.eyeRay, thread);
  const light = tracePath(stage, sample, key, goal, thread);
  const guides = thread.guides;
  guides.albedo = finite(guides.albedo, thread);
  guides.plane = finite(guides.plane, thread);
  guides.seen = finite(guides.seen, thread);
  return finite(light, thread);
}

/** Adds one path to each pixel of a 4×4 block. Means grow a sample at a time, so the size of passes can't change them. */
export function accumulateBlock(stage: Stage, left: i32, top: i32, sample: i32, thread: Thread): void {
  const film = stage.film;
  const goal = exists(film.guides) ? Goal.LightAndGuides : Goal.Light;
  const share = <f32>1 / <f32>(sample + 1);
  let count = 0;
  for (let y = top; y < min(top + 4, film.height); y++) {
    for (let x = left; x < min(left + 4, film.width); x++) aimPath(stage, x, y, sample, count++, thread);
  }
  shoot(stage, count, thread);
  for (let ray = 0; ray < count; ray++) {
    const pixel = read<i32>(thread.batch.pixels, ray);
    const scattered = followPath(stage, ray, sample, goal, thread);
    let color = add(thread.guides.seen, scattered);
    if (stage.backdrop === Backdrop.Transparent) color = coverHighlights(color);
    write<Vec>(film.light, pixel, sample ? mix(read<Vec>(film.light, pixel), color, share) : color);
    if (film.unlit)
      write<f32>(film.unlit, pixel, sample ? lerp(read<f32>(film.unlit, pixel), thread.unlit, share) : thread.unlit);
    if (goal === Goal.Light) continue;

    const squared = squaredLighting(scattered, thread.guides);
    write<f32>(film.squares, pixel, sample ? lerp(read<f32>(film.squares, pixel), squared, share) : squared);
    if (sample) blendGuides(nth(film.guides, pixel), thread.guides, share);
    else copyGuides(nth(film.guides, pixel), thread.guides);
  }
}
