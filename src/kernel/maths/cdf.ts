import { read } from './memory';
import { minf } from './scalar';

/** The interval of a cdf that holds `random`. */
export function searchCdf(cdf: usize, count: i32, random: f32): i32 {
  let index = 0;
  for (let left = count; left > 1; left -= left >> 1) {
    const middle = index + (left >> 1);
    index = read<f32>(cdf, middle) <= random ? middle : index;
  }
  return index;
}

/** How far through its interval `random` lies: a fresh random number, as well spread as the old. */
export function remainderInCdf(cdf: usize, index: i32, random: f32): f32 {
  return minf(1, (random - read<f32>(cdf, index)) / pmfInCdf(cdf, index));
}

export function pmfInCdf(cdf: usize, index: i32): f32 {
  return read<f32>(cdf, index + 1) - read<f32>(cdf, index);
}
