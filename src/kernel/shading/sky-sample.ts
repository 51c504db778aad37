import { read } from '../maths/memory';
import { circle, FAR, least, lerp, PI } from '../maths/scalar';
import { combine, luminance, mul, normalize, Vec, xOf } from '../maths/vector';
import { LightSample } from './emitter';
import { directionAt, texelAt } from './panorama';
import { Sky } from './sky';

// Picks directions of the environment map in proportion to their light. Densities are π times those per steradian.

/** The interval of running totals that holds `random`. */
function search(totals: usize, count: i32, random: f32): i32 {
  let index = 0;
  for (let left = count; left > 1; left -= left >> 1) {
    const middle = index + (left >> 1);
    index = read<f32>(totals, middle) <= random ? middle : index;
  }
  return index;
}

/** How far through its interval `random` lies: a fresh random number, as well spread as the old. */
function remainder(totals: usize, index: i32, random: f32): f32 {
  const start = read<f32>(totals, index);
  return least(1, (random - start) / (read<f32>(totals, index + 1) - start));
}

export function panoramaDensity(sky: Sky, texel: Vec): f32 {
  return luminance(texel) * sky.densityPerLuminance * PI;
}

export function samplePanoramaLight(sky: Sky, first: f32, second: f32, sample: LightSample): bool {
  const map = sky.levels;
  const y = search(sky.rowTotals, map.height, first);
  const texelTotals = sky.texelTotals + <usize>(y * (map.width + 1)) * sizeof<f32>();
  const x = search(texelTotals, map.width, second);
  const top = xOf(circle((<f32>y * 0.5) / <f32>map.height));
  const bottom = xOf(circle((<f32>(y + 1) * 0.5) / <f32>map.height));
  const local = directionAt(
    (<f32>x + remainder(texelTotals, x, second)) / <f32>map.width,
    lerp(top, bottom, remainder(sky.rowTotals, y, first)),
  );
  sample.direction = normalize(combine(sky.right, sky.up, sky.back, local));
  sample.light = mul(sky.color, texelAt(map, x, y));
  sample.distance = FAR;
  sample.density = panoramaDensity(sky, texelAt(map, x, y));
  return sample.density > 0;
}
