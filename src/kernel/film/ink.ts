import { read } from '../maths/memory';
import { maxf, minf, saturate, square } from '../maths/scalar';
import { along, dot, length, sub, Vec, vec, vec4, xOf, yOf } from '../maths/vector';
import { Film } from './film';

// Lines are drawn in a layer of their own, a byte a pixel: seven bits of coverage, over one that says the ink is pale.

const FULL: f32 = 127;

/** Draws a stroke with round ends between two points of the film. */
export function strokeLine(film: Film, from: Vec, to: Vec, width: f32, isPale: bool): void {
  // A line thinner than a pixel gets fainter instead, or it would break up.
  const reach = maxf(width, 1) * 0.5 + 0.5;
  const strength = minf(width, 1) * FULL;
  const left = max(0, <i32>ceil<f32>(minf(xOf(from), xOf(to)) - reach - 0.5));
  const top = max(0, <i32>ceil<f32>(minf(yOf(from), yOf(to)) - reach - 0.5));
  const right = min(film.width - 1, <i32>(maxf(xOf(from), xOf(to)) + reach - 0.5));
  const bottom = min(film.height - 1, <i32>(maxf(yOf(from), yOf(to)) + reach - 0.5));
  const span = sub(to, from);
  const perSquare = <f32>1 / maxf(dot(span, span), 1e-12);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const offset = sub(vec(<f32>x + 0.5, <f32>y + 0.5, 0), from);
      const distance = length(along(offset, span, -saturate(dot(offset, span) * perSquare)));
      const coverage = <u8>(saturate(reach - distance) * strength + 0.5);
      if (coverage) raise(film.ink + <usize>(y * film.width + x), (coverage << 1) | u8(isPale));
    }
  }
}

/** An atomic maximum. Overlapping strokes then get no darker, and their order, which depends on the threads, is lost. */
function raise(address: usize, value: u8): void {
  for (let old: u8 = atomic.load<u8>(address); old < value; old = atomic.load<u8>(address))
    atomic.cmpxchg<u8>(address, old, value);
}

export function inkCoverage(film: Film, pixel: i32): f32 {
  return <f32>(read<u8>(film.ink, pixel) >> 1) / FULL;
}

/**
 * The ink's linear colour, and how much of the picture it hides. That is bent so as to blend with a gamma of 2: in
 * linear light, a line would look thinner where it straddles two pixels, and so twist like a rope.
 */
export function inkAt(film: Film, pixel: i32): Vec {
  const coverage = inkCoverage(film, pixel);
  if (read<u8>(film.ink, pixel) & 1) return vec4(0.45, 0.47, 0.5, square(coverage));
  return vec4(0.006, 0.007, 0.01, <f32>1 - square(<f32>1 - coverage));
}
