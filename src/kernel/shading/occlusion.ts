import { GOLDEN_TURN, onHemisphere } from '../maths/random';
import { fraction } from '../maths/scalar';
import { sum, Vec, xOf, yOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { transmittance } from './shadow';
import { pointAbove, Surface, tiltToward } from './surface';

/**
 * Ambient occlusion: the share of the sky that things nearby leave open. The rays follow a spiral, which `dither` shifts
 * and turns. They vary in length, so that the shade fades with distance.
 */
export function openSky(stage: Stage, surface: Surface, dither: Vec, rays: i32, thread: Thread): f32 {
  const origin = pointAbove(surface);
  const shift = xOf(dither);
  const turn = yOf(dither);
  let open: f32 = 0;
  for (let i = 0; i < rays; i++) {
    const direction = onHemisphere(surface.normal, (<f32>i + shift) / <f32>rays, <f32>i * GOLDEN_TURN + turn);
    const reach = stage.occlusionReach * (fraction(<f32>i * 0.7548777 + shift * 5 + turn * 3) * 0.7 + 0.3);
    open += sum(transmittance(stage, origin, tiltToward(direction, surface.flatNormal), reach, true, thread));
  }
  return open / <f32>(rays * 3);
}
