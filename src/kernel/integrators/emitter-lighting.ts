import { Bsdf, COAT, Lobe, NON_DELTA, nonDeltaAlbedo } from '../bsdf/bsdf';
import { evaluateBsdf, evaluateRegularized, NO_HIGHLIGHTS } from '../bsdf/evaluate';
import { sampleEmitter } from '../lights/emitters';
import { Passes, PUNCTUAL_PASSES } from '../lights/transmittance';
import { sampleVisibility } from '../lights/visibility';
import { GOLDEN_TURN } from '../maths/random';
import { fraction, minf } from '../maths/scalar';
import { add, along, div, dot, mix, mul, splat, Vec, withW, wOf, xOf, yOf, zero } from '../maths/vector';
import { sharpnessAt } from './miss';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';

/** In `classic`: what `scratch.bsdf` sends to the eye of the emitters, over `emitterTint`. `dither` shifts the rays' lattice. */
export function emitterLighting(scene: Scene, dither: Vec, rays: i32, scratch: IntegratorScratch): Vec {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const sample = scratch.lightSample;
  const facing = withW(surface.normal, f32((bsdf.lobes & Lobe.DiffuseTransmission) !== 0));
  // A sharp specular lobe shows the emitter itself.
  const sharpness = sharpnessAt(minf(bsdf.specular.roughness, bsdf.lobes & COAT ? bsdf.coat.roughness : 1));
  let total = zero();
  for (let i = 0; i < rays && bsdf.lobes & NON_DELTA; i++) {
    const first = (<f32>i + xOf(dither)) / <f32>rays;
    const second = fraction(<f32>i * GOLDEN_TURN + yOf(dither));
    if (!sampleEmitter(scene.emitters, surface.position, facing, first, second, scratch.pick, sample)) continue;
    const cosine = dot(surface.normal, sample.direction);
    if (cosine <= 0 && !wOf(facing)) continue;
    const value = mix(
      evaluateBsdf(bsdf, sample.direction),
      evaluateRegularized(bsdf, sample.direction, cosine, NO_HIGHLIGHTS, 0),
      sharpness,
    );
    const visibility = scene.shadows
      ? sampleVisibility(scene, surface, PUNCTUAL_PASSES | Passes.ToEmitter, scratch)
      : splat(1);
    total = along(total, mul(mul(value, sample.light), visibility), <f32>1 / (sample.pdf * <f32>rays));
  }
  return withW(div(total, emitterTint(bsdf)), 0);
}

/** Demodulated by this, the light can be blurred on the film and leave textures sharp. */
export function emitterTint(bsdf: Bsdf): Vec {
  return add(nonDeltaAlbedo(bsdf), splat(0.004));
}
