import { read } from '../maths/memory';
import { circle, FAR, lerp, minf, PI } from '../maths/scalar';
import { combine, luminance, mul, normalize, Vec, xOf } from '../maths/vector';
import { Environment } from './environment';
import { directionAt, texelAt } from './equirect';
import { LightSample } from './light-sample';

// Importance sampling of the environment map. Pdfs are π times those per steradian.

/** The interval of a cdf that holds `random`. */
function search(cdf: usize, count: i32, random: f32): i32 {
  let index = 0;
  for (let left = count; left > 1; left -= left >> 1) {
    const middle = index + (left >> 1);
    index = read<f32>(cdf, middle) <= random ? middle : index;
  }
  return index;
}

/** How far through its interval `random` lies: a fresh random number, as well spread as the old. */
function remainder(cdf: usize, index: i32, random: f32): f32 {
  const start = read<f32>(cdf, index);
  return minf(1, (random - start) / (read<f32>(cdf, index + 1) - start));
}

export function environmentPdf(environment: Environment, texel: Vec): f32 {
  return luminance(texel) * environment.pdfPerLuminance * PI;
}

export function sampleEnvironment(environment: Environment, first: f32, second: f32, sample: LightSample): bool {
  const map = environment.levels;
  const y = search(environment.marginalCdf, map.height, first);
  const conditionalCdfs = environment.conditionalCdfs + <usize>(y * (map.width + 1)) * sizeof<f32>();
  const x = search(conditionalCdfs, map.width, second);
  const top = xOf(circle((<f32>y * 0.5) / <f32>map.height));
  const bottom = xOf(circle((<f32>(y + 1) * 0.5) / <f32>map.height));
  const local = directionAt(
    (<f32>x + remainder(conditionalCdfs, x, second)) / <f32>map.width,
    lerp(top, bottom, remainder(environment.marginalCdf, y, first)),
  );
  sample.direction = normalize(combine(environment.right, environment.up, environment.back, local));
  sample.light = mul(environment.color, texelAt(map, x, y));
  sample.distance = FAR;
  sample.pdf = environmentPdf(environment, texelAt(map, x, y));
  return sample.pdf > 0;
}
