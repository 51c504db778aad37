import { GOLDEN_TURN, onHemisphere } from '../maths/random';
import { FAR, fraction } from '../maths/scalar';
import { sum, Vec, xOf, yOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { mayBeCutAway } from './cutaway';
import { LAMP_PASSES, Passes, transmittance } from './shadow';
import { pointAbove, Surface, tiltToward } from './surface';

/**
 * Ambient occlusion: the share of the sky that things nearby leave open. The rays follow a spiral, which `dither` shifts
 * and turns. They vary in length, so that the shade fades with distance.
 */
export function openSky(stage: Stage, surface: Surface, dither: Vec, rays: i32, thread: Thread): f32 {
  const origin = pointAbove(surface);
  const shift = xOf(dither);
  const turn = yOf(dither);
  const blocker = thread.shadowQuery;
  let open: f32 = 0;
  for (let i = 0; i < rays; i++) {
    const picked = onHemisphere(surface.normal, (<f32>i + shift) / <f32>rays, <f32>i * GOLDEN_TURN + turn);
    const direction = tiltToward(picked, surface.flatNormal);
    const reach = stage.occlusionReach * (fraction(<f32>i * 0.7548777 + shift * 5 + turn * 3) * 0.7 + 0.3);
    let passed = transmittance(stage, surface, origin, direction, reach, Passes.Glass, thread);
    // The far side of a solid is like a missing wall, except that no light comes from behind it.
    if (blocker.face && mayBeCutAway(stage, blocker.instance, blocker.face))
      passed = transmittance(stage, surface, origin, direction, FAR, LAMP_PASSES, thread);
    open += sum(passed);
  }
  return open / <f32>(rays * 3);
}
