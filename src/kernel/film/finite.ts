import { absolute, splat, Vec } from '../maths/vector';
import { FilmScratch } from './scratch';

/** One NaN or infinity would spoil its pixel for good, so they become 0. So does a number too big to square. */
export function finite(value: Vec, scratch: FilmScratch): Vec {
  const isSound = f32x4.lt(absolute(value), splat(1e18));
  if (!i32x4.all_true(isSound)) scratch.scrubbedSamples++;
  return v128.and(value, isSound);
}
