import { judgeShadows } from '../lights/shadow-packets';
import { read, write } from '../maths/memory';
import { reverseBits, sobol, toUnit } from '../maths/random';
import { maxf } from '../maths/scalar';
import { along, div, maxComponent, splat, Vec, vec, xOf, yOf, zero } from '../maths/vector';
import { PACKET_SIZE } from '../trace/packet';
import { shoot } from './camera-rays';
import { Mark } from './find-edges';
import { Render } from './render';
import { ditherAt, PATTERN_RAYS, sampleColor } from './sample';
import { FilmScratch } from './scratch';

// Adaptive antialiasing, second half: each marked pixel becomes the mean of samples spread over it.

/** Zaremba's point set, where no two share a row or a column. Four of them make the usual rotated grid. */
function offsetInPixel(index: i32, count: i32): Vec {
  const lowBits = <u32>0xffffffff >>> (32 - clz(count - 1));
  const y =
    ((<u32>i32x4.extract_lane(reverseBits(i32x4.splat(index)), 0) ^ 0x55555555) & ~lowBits) | ((lowBits >>> 1) + 1);
  return vec((<f32>index + 0.5) / <f32>count, toUnit(y), 0);
}

function samplesFor(render: Render, pixel: i32): i32 {
  const mark = <Mark>read<u8>(render.film.marks, pixel);
  if (mark === Mark.Smooth) return 0;
  return mark === Mark.Edge ? render.samples : max(min(render.samples, 4), render.samples >> 2);
}

export function antialiasBlock(render: Render, left: i32, top: i32, scratch: FilmScratch): void {
  const film = render.film;
  const batch = scratch.batch;
  let count = 0;
  for (let y = top; y < min(top + 4, film.height); y++) {
    for (let x = left; x < min(left + 4, film.width); x++) {
      const pixel = y * film.width + x;
      const samples = samplesFor(render, pixel);
      for (let sample = 0; sample < samples; sample++) {
        const offset = offsetInPixel(sample, samples);
        write<f32>(batch.x, count, <f32>x + xOf(offset));
        write<f32>(batch.y, count, <f32>y + yOf(offset));
        write<i32>(batch.pixels, count, pixel);
        write<i32>(batch.samples, count, sample);
        if (render.camera.lensRadius > 0) write<Vec>(batch.lens, count, sobol(sample, pixel + render.seed));
        count = (count + 1) % PACKET_SIZE;
        if (!count) shadeBatch(render, PACKET_SIZE, scratch);
      }
    }
  }
  if (count) shadeBatch(render, count, scratch);
}

/** A pixel's samples come in order, perhaps over several batches, so one running total serves. */
function shadeBatch(render: Render, count: i32, scratch: FilmScratch): void {
  const film = render.film;
  shoot(render, count, scratch);
  judgeShadows(render, scratch);
  for (let ray = 0; ray < count; ray++) {
    const pixel = read<i32>(scratch.batch.pixels, ray);
    const sample = read<i32>(scratch.batch.samples, ray);
    const samples = samplesFor(render, pixel);
    if (sample === 0) {
      scratch.pixelTotal = zero();
      scratch.pixelWeight = 0;
      scratch.pixelUnlit = 0;
      scratch.patternRays = (PATTERN_RAYS + samples - 1) / samples;
    }
    scratch.dither = ditherAt(render, pixel % film.width, pixel / film.width, sample);
    const color = sampleColor(render, ray, pixel, <f32>1 / sqrt<f32>(<f32>samples), false, scratch);
    // A sample brighter than white counts for less, or it would fill its pixel and leave the edge jagged.
    const weight = <f32>1 / maxf(1, maxComponent(color) * render.exposure);
    scratch.pixelTotal = along(scratch.pixelTotal, color, weight);
    scratch.pixelWeight += weight;
    scratch.pixelUnlit += scratch.unlit * weight;
    if (sample + 1 < samples) continue;
    write<Vec>(film.light, pixel, div(scratch.pixelTotal, splat(scratch.pixelWeight)));
    if (film.unlit) write<f32>(film.unlit, pixel, scratch.pixelUnlit / scratch.pixelWeight);
  }
}
