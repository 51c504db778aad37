import { nth } from '../maths/memory';
import { most } from '../maths/scalar';
import { along, dot, largest, scale, sub, Vec, zero, zOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { beamOf, Lamp, LEAST_HIGHLIGHT, lampLight, lightOfLamp, takesLampLight } from './lamp';
import { Surface } from './surface';

/** A surface that the eye sees takes light from up to this many lamps. One further along a path takes it from one. */
const MOST_LAMPS = 8;
/**
 * Paths can't hit a lamp, so they find its light off a mirror only through its highlight there. A narrow one would be
 * found so seldom that it left bright specks. Widened to this, it lights the same surfaces, with softer edges.
 */
const CAUSTIC_HIGHLIGHT: f32 = 0.3;

/** About how much light a lamp casts on a surface, if nothing is in the way. */
function strengthAt(lamp: Lamp, surface: Surface): f32 {
  if (lamp.isDistant) return largest(lamp.color) * dot(surface.normal, lamp.position);
  const offset = sub(lamp.position, surface.position);
  const squared = dot(offset, offset);
  const toLight = scale(offset, <f32>1 / sqrt<f32>(squared));
  return (largest(lamp.color) * beamOf(lamp, toLight) * dot(surface.normal, toLight)) / squared;
}

/** An estimate of `lampLight` for a path. Random x and y place the shadow ray, and z picks lamps by their strength. */
export function sampleLamps(stage: Stage, surface: Surface, isImage: bool, random: Vec, thread: Thread): Vec {
  if (isImage && stage.lampCount <= MOST_LAMPS) return lampLight(stage, surface, random, 1, thread);
  if (!takesLampLight(surface)) return zero();
  if (stage.lampCount === 1) return lightOfLamp(stage, stage.lamps, surface, CAUSTIC_HIGHLIGHT, random, 1, thread);

  let total: f32 = 0;
  for (let i = 0; i < stage.lampCount; i++) total += most(0, strengthAt(nth(stage.lamps, i), surface));
  // The picks are evenly spaced along the lamps' strengths, laid end to end.
  const spacing = isImage ? total / <f32>MOST_LAMPS : total;
  const highlight = isImage ? LEAST_HIGHLIGHT : CAUSTIC_HIGHLIGHT;
  let light = zero();
  let toNextPick = zOf(random) * spacing;
  for (let i = 0; i < stage.lampCount && toNextPick < total; i++) {
    const lamp = nth(stage.lamps, i);
    const strength = most(0, strengthAt(lamp, surface));
    const picks = ceil<f32>((strength - toNextPick) / spacing);
    if (picks > 0) {
      light = along(
        light,
        lightOfLamp(stage, lamp, surface, highlight, random, 1, thread),
        (picks * spacing) / strength,
      );
      toNextPick += picks * spacing;
    }
    toNextPick -= strength;
    total -= strength;
  }
  return light;
}
