import { LIGHT_PASSES, mayBeCutAway, Passes, transmittance } from '../lights/transmittance';
import { GOLDEN_TURN, sampleCosineHemisphere } from '../maths/random';
import { FAR, fraction } from '../maths/scalar';
import { sum, Vec, xOf, yOf } from '../maths/vector';
import { clampToward, offsetOrigin, Surface } from '../surface/surface';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';

/**
 * The share of the environment that things nearby leave open. The rays follow a spiral, which `dither` shifts
 * and turns. They vary in length, so that the shade fades with distance.
 */
export function ambientOcclusion(
  scene: Scene,
  surface: Surface,
  dither: Vec,
  rays: i32,
  scratch: IntegratorScratch,
): f32 {
  const origin = offsetOrigin(surface);
  const shift = xOf(dither);
  const turn = yOf(dither);
  const blocker = scratch.shadowQuery;
  let open: f32 = 0;
  for (let i = 0; i < rays; i++) {
    const picked = sampleCosineHemisphere(surface.normal, (<f32>i + shift) / <f32>rays, <f32>i * GOLDEN_TURN + turn);
    const direction = clampToward(picked, surface.geometricNormal);
    const tMax = scene.aoRadius * (fraction(<f32>i * 0.7548777 + shift * 5 + turn * 3) * 0.7 + 0.3);
    let passed = transmittance(scene, surface, origin, direction, tMax, Passes.Glass, scratch);
    // The far side of a solid is like a missing wall, except that no light comes from behind it.
    if (blocker.face && mayBeCutAway(scene, blocker.instance, blocker.face))
      passed = transmittance(scene, surface, origin, direction, FAR, LIGHT_PASSES, scratch);
    open += sum(passed);
  }
  return open / <f32>(rays * 3);
}
