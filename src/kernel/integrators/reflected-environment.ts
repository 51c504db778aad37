import { alphaAlongTangent, Ggx } from '../bsdf/ggx';
import { maxf, minf, saturate, square } from '../maths/scalar';
import { along, div, dot, mix, negate, normalize, reflect, splatW, Vec, zero } from '../maths/vector';
import { Surface } from '../surface/surface';
import { shadeMiss } from './miss';
import { Scene } from './scene';
import { Sight } from './scratch';

const ANISOTROPIC_TAPS: f32 = 32;

/** What a rough lobe shows where nothing is in the way: the environment, prefiltered. Its coverage is 1. */
export function reflectedEnvironment(scene: Scene, ggx: Ggx, surface: Surface): Vec {
  if (ggx.stretch === 0) return lookUp(scene, ggx.normal, ggx.roughness, surface);
  // An anisotropic lobe is a row of isotropic ones, whose slopes are spread as those of its microfacets are.
  const spread = alphaAlongTangent(ggx, ggx.alpha) - ggx.alpha;
  let total = zero();
  for (let tap = <f32>1 - ANISOTROPIC_TAPS; tap < ANISOTROPIC_TAPS; tap += 2) {
    const quantile = tap / ANISOTROPIC_TAPS;
    const stretch = <f32>1 / sqrt<f32>(<f32>1 - square(quantile));
    const slope = spread * quantile * stretch;
    const normal = normalize(along(ggx.normal, ggx.tangent, slope));
    const toLight = reflect(negate(surface.toEye), normal);
    const weight = maxf(0, dot(normal, surface.toEye)) * saturate(dot(toLight, ggx.normal) * 4 + 0.5);
    if (weight === 0) continue;
    // Each is as wide as the angle to the next, or a sun would show as a string of beads.
    const gap = (spread * stretch * square(stretch) * 2) / ((square(slope) + 1) * ANISOTROPIC_TAPS);
    total = along(total, lookUp(scene, normal, sqrt<f32>(minf(1, ggx.alpha + gap * 0.5)), surface), weight);
  }
  return div(total, splatW(total));
}

function lookUp(scene: Scene, normal: Vec, roughness: f32, surface: Surface): Vec {
  // A rough lobe's peak leans from the mirror direction toward the normal.
  const direction = mix(reflect(negate(surface.toEye), normal), normal, square(roughness));
  return shadeMiss(scene, surface.position, direction, Sight.InMirror, roughness);
}
