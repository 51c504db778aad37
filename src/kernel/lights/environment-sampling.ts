import { remainderInCdf, searchCdf } from '../maths/cdf';
import { circle, FAR, lerp, PI } from '../maths/scalar';
import { combine, luminance, mul, normalize, Vec, xOf } from '../maths/vector';
import { Environment } from './environment';
import { directionAt, texelAt } from './equirect';
import { LightSample } from './light-sample';

// Importance sampling of the environment map. Pdfs are π times those per steradian.

export function environmentPdf(environment: Environment, texel: Vec): f32 {
  return luminance(texel) * environment.pdfPerLuminance * PI;
}

export function sampleEnvironment(environment: Environment, first: f32, second: f32, sample: LightSample): bool {
  const map = environment.map;
  const y = searchCdf(environment.marginalCdf, map.height, first);
  const conditionalCdfs = environment.conditionalCdfs + <usize>(y * (map.width + 1)) * sizeof<f32>();
  const x = searchCdf(conditionalCdfs, map.width, second);
  const top = xOf(circle((<f32>y * 0.5) / <f32>map.height));
  const bottom = xOf(circle((<f32>(y + 1) * 0.5) / <f32>map.height));
  const local = directionAt(
    (<f32>x + remainderInCdf(conditionalCdfs, x, second)) / <f32>map.width,
    lerp(top, bottom, remainderInCdf(environment.marginalCdf, y, first)),
  );
  sample.direction = normalize(combine(environment.right, environment.up, environment.back, local));
  sample.light = mul(environment.color, texelAt(map, x, y));
  sample.distance = FAR;
  sample.pdf = environmentPdf(environment, texelAt(map, x, y));
  return sample.pdf > 0;
}
