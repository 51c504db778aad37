import { read, write } from '../maths/memory';
import { hash, sobol } from '../maths/random';
import { square } from '../maths/scalar';
import { absolute, luminance, mix, splat, Vec, withW, wOf, zOf } from '../maths/vector';
import { tracePath } from '../shading/path';
import { Backdrop, Stage } from '../stage';
import { Thread } from '../thread';
import { directionOf, readHit } from '../trace/packet';
import { geometryInView, originOf, shoot } from './camera';
import { coverHighlights } from './sample';

/** Folds sample number `index` into a mean. One at a time, so that the result doesn't depend on the size of passes. */
function addToMean(means: usize, pixel: i32, value: Vec, index: i32): void {
  write<Vec>(means, pixel, index ? mix(read<Vec>(means, pixel), value, <f32>1 / <f32>(index + 1)) : value);
}

function keyOf(stage: Stage, pixel: i32): u32 {
  return hash(pixel) + stage.seed;
}

/** Adds one path to each pixel of a 4×4 block. */
export function accumulateBlock(stage: Stage, left: i32, top: i32, sample: i32, thread: Thread): void {
  const film = stage.film;
  const batch = thread.batch;
  let count = 0;
  for (let y = top; y < min(top + 4, film.height); y++) {
    for (let x = left; x < min(left + 4, film.width); x++, count++) {
      const pixel = y * film.width + x;
      const random = sobol(sample, keyOf(stage, pixel));
      write<f32>(batch.x, count, <f32>x + (stage.samples === 1 ? <f32>0.5 : zOf(random)));
      write<f32>(batch.y, count, <f32>y + (stage.samples === 1 ? <f32>0.5 : wOf(random)));
      write<Vec>(batch.lens, count, random);
      write<i32>(batch.pixels, count, pixel);
    }
  }
  shoot(stage, count, thread);
  for (let ray = 0; ray < count; ray++) {
    const pixel = read<i32>(batch.pixels, ray);
    readHit(thread.packet, ray, thread.hit);
    const origin = originOf(stage.camera, batch, ray);
    let color = tracePath(stage, origin, directionOf(thread.packet, ray), sample, keyOf(stage, pixel), thread);
    // One NaN or infinity would spoil its pixel for good.
    color = v128.and(color, f32x4.lt(absolute(color), splat(1e18)));
    addToMean(film.light, pixel, stage.backdrop === Backdrop.Transparent ? coverHighlights(color) : color, sample);
    if (film.albedo) addToMean(film.albedo, pixel, withW(thread.guideAlbedo, square(luminance(color))), sample);
    if (film.geometry)
      addToMean(
        film.geometry,
        pixel,
        geometryInView(stage.camera, thread.guideGeometry, wOf(thread.guideGeometry)),
        sample,
      );
  }
}
