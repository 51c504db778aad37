import { GOLDEN_TURN } from '../maths/random';
import { fraction } from '../maths/scalar';
import { add, along, div, dot, mix, mul, splat, Vec, withW, xOf, yOf, zero } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { sampleVisibility } from './direct';
import { sampleEmitter } from './emitter';
import { diffuseReflection } from './reflection';
import { evaluate, isScattering, roughAlbedo } from './scatter';
import { polishOf } from './shade';
import { LAMP_PASSES } from './shadow';
import { Surface } from './surface';

/**
 * In `classic`: the light of glowing meshes that a surface sends to the eye, over `glowTint`. The rays follow a
 * lattice, which `dither` shifts.
 */
export function glowLight(stage: Stage, surface: Surface, dither: Vec, rays: i32, thread: Thread): Vec {
  const aim = thread.lightSample;
  const facing = withW(surface.normal, 0);
  let total = zero();
  for (let i = 0; i < rays && isScattering(surface); i++) {
    const first = (<f32>i + xOf(dither)) / <f32>rays;
    const second = fraction(<f32>i * GOLDEN_TURN + yOf(dither));
    if (!sampleEmitter(stage.emitters, surface.position, facing, first, second, thread.pick, aim)) continue;
    const cosine = dot(surface.normal, aim.direction);
    if (cosine <= 0) continue;
    // A polished gloss shows the mesh itself.
    const reflection = mix(evaluate(surface, aim.direction), diffuseReflection(surface, cosine), polishOf(surface));
    const seen = stage.shadows ? sampleVisibility(stage, surface, aim, LAMP_PASSES, thread) : splat(1);
    total = along(total, mul(mul(reflection, aim.light), seen), <f32>1 / (aim.density * <f32>rays));
  }
  return withW(div(total, glowTint(surface)), 0);
}

/** With this taken out, the light can be blurred on the film and leave textures sharp. */
export function glowTint(surface: Surface): Vec {
  return add(roughAlbedo(surface), splat(0.004));
}
