import { eyeOf, shootSingly } from '../film/camera';
import { read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import { Vec, zero } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { traitsOf, turnsBackOn } from '../trace/filter';
import { Face, Hit, isBack } from '../trace/hit';
import { nextHit } from '../trace/layers';
import { directionOf } from '../trace/packet';
import { Instance } from '../world';
import { Trait } from './material';
import { setViewFilter } from './spawn';

// A picture is a cutaway if the camera looks through the backs of one-sided faces, as into a room from outside. Light
// then comes in the same way: a one-sided face that turns its back on both the camera and the light isn't there.
// A solid always turns some face to the light, so its shadow is the same either way.

/** Casts one row of a square grid of `stage.cutawayProbes` rays a side, to learn whether the picture is a cutaway. */
export function probeCutaway(stage: Stage, row: i32, thread: Thread): void {
  const query = thread.query;
  const probes = <f32>stage.cutawayProbes;
  const batch = thread.batch;
  write<f32>(batch.y, 0, ((<f32>row + 0.5) / probes) * <f32>stage.film.height);
  write<Vec>(batch.lens, 0, zero());
  for (let column: f32 = 0.5; column < probes && !stage.isCutaway; column++) {
    write<f32>(batch.x, 0, (column / probes) * <f32>stage.film.width);
    setViewFilter(query, false, 0, 0);
    shootSingly(stage, 0, thread);
    // What shows through a blended face or a pane is as plain to see as what is in front.
    const origin = read<Vec>(batch.origins, 0);
    const direction = directionOf(thread.packet, 0);
    for (let hit: Hit = query; hit.face; hit = nextHit(stage.root, origin, direction, FAR, hit, query, thread.stack)) {
      const traits = traitsOf(hit.instance, hit.face);
      if (traits & (Trait.Veil | Trait.Pane)) continue;
      if (traits & Trait.OneSided && isBack(hit.face)) stage.isCutaway = true;
      break;
    }
  }
}

/** Whether a face that a ray has met may be one that a cutaway leaves out. */
export function mayBeCutAway(stage: Stage, instance: Instance, face: Face): bool {
  if (!stage.isCutaway || isBack(face) || !(traitsOf(instance, face) & Trait.OneSided)) return false;
  return turnsBackOn(eyeOf(stage.camera), instance, face);
}
