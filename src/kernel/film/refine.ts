import { read, write } from '../maths/memory';
import { reverseBits, sobol, toUnit } from '../maths/random';
import { most } from '../maths/scalar';
import { along, div, largest, splat, Vec, vec, xOf, yOf, zero } from '../maths/vector';
import { judgeShadows } from '../shading/lamp-view';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { PACKET_SIZE } from '../trace/packet';
import { shoot } from './camera';
import { Mark } from './mark';
import { ditherAt, PATTERN_RAYS, sampleColor } from './sample';

// The third pass: each marked pixel becomes the mean of samples spread over it.

/** Zaremba's point set, where no two share a row or a column. Four of them make the usual rotated grid. */
function offsetInPixel(index: i32, count: i32): Vec {
  const lowBits = <u32>0xffffffff >>> (32 - clz(count - 1));
  const y =
    ((<u32>i32x4.extract_lane(reverseBits(i32x4.splat(index)), 0) ^ 0x55555555) & ~lowBits) | ((lowBits >>> 1) + 1);
  return vec((<f32>index + 0.5) / <f32>count, toUnit(y), 0);
}

function samplesFor(stage: Stage, pixel: i32): i32 {
  const mark = <Mark>read<u8>(stage.film.marks, pixel);
  if (mark === Mark.Smooth) return 0;
  return mark === Mark.Edge ? stage.samples : max(min(stage.samples, 4), stage.samples >> 2);
}

export function refineBlock(stage: Stage, left: i32, top: i32, thread: Thread): void {
  const film = stage.film;
  const batch = thread.batch;
  let count = 0;
  for (let y = top; y < min(top + 4, film.height); y++) {
    for (let x = left; x < min(left + 4, film.width); x++) {
      const pixel = y * film.width + x;
      const samples = samplesFor(stage, pixel);
      for (let sample = 0; sample < samples; sample++) {
        const offset = offsetInPixel(sample, samples);
        write<f32>(batch.x, count, <f32>x + xOf(offset));
        write<f32>(batch.y, count, <f32>y + yOf(offset));
        write<i32>(batch.pixels, count, pixel);
        write<i32>(batch.samples, count, sample);
        if (stage.camera.lensRadius > 0) write<Vec>(batch.lens, count, sobol(sample, pixel + stage.seed));
        count = (count + 1) % PACKET_SIZE;
        if (!count) shadeBatch(stage, PACKET_SIZE, thread);
      }
    }
  }
  if (count) shadeBatch(stage, count, thread);
}

/** A pixel's samples come in order, perhaps over several batches, so one running total serves. */
function shadeBatch(stage: Stage, count: i32, thread: Thread): void {
  const film = stage.film;
  shoot(stage, count, thread);
  judgeShadows(stage, thread);
  for (let ray = 0; ray < count; ray++) {
    const pixel = read<i32>(thread.batch.pixels, ray);
    const sample = read<i32>(thread.batch.samples, ray);
    const samples = samplesFor(stage, pixel);
    if (sample === 0) {
      thread.pixelTotal = zero();
      thread.pixelWeight = 0;
      thread.pixelUnlit = 0;
      thread.patternRays = (PATTERN_RAYS + samples - 1) / samples;
    }
    thread.dither = ditherAt(stage, pixel % film.width, pixel / film.width, sample);
    const color = sampleColor(stage, ray, pixel, <f32>1 / sqrt<f32>(<f32>samples), 0, thread);
    // A sample brighter than white counts for less, or it would fill its pixel and leave the edge jagged.
    const weight = <f32>1 / most(1, largest(color) * film.exposure);
    thread.pixelTotal = along(thread.pixelTotal, color, weight);
    thread.pixelWeight += weight;
    thread.pixelUnlit += thread.unlit * weight;
    if (sample + 1 < samples) continue;
    write<Vec>(film.light, pixel, div(thread.pixelTotal, splat(thread.pixelWeight)));
    if (film.unlit) write<f32>(film.unlit, pixel, thread.pixelUnlit / thread.pixelWeight);
  }
}
