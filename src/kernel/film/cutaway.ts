import { read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import { Vec, zero } from '../maths/vector';
import { Hit, isBack } from '../surface/hit';
import { Trait, traitsOf } from '../surface/material';
import { nextHit } from '../trace/layers';
import { directionOf } from '../trace/packet';
import { setViewFilter } from '../trace/spawn';
import { shootSingly } from './camera-rays';
import { Render } from './render';
import { FilmScratch } from './scratch';

// A picture is a cutaway if the camera looks through the backs of one-sided faces, as into a room from outside. Light
// then comes in the same way: a one-sided face that turns its back on both the camera and the light isn't there.
// A solid always turns some face to the light, so its shadow is the same either way.

/** Casts one row of a square grid of `render.cutawayProbes` rays a side, to learn whether the picture is a cutaway. */
export function probeCutaway(render: Render, row: i32, scratch: FilmScratch): void {
  const query = scratch.query;
  const probes = <f32>render.cutawayProbes;
  const batch = scratch.batch;
  write<f32>(batch.y, 0, ((<f32>row + 0.5) / probes) * <f32>render.film.height);
  write<Vec>(batch.lens, 0, zero());
  for (let column: f32 = 0.5; column < probes && !render.isCutaway; column++) {
    write<f32>(batch.x, 0, (column / probes) * <f32>render.film.width);
    setViewFilter(query, false, 0, 0);
    shootSingly(render, 0, scratch);
    // What shows through a blended face or a pane is as plain to see as what is in front.
    const origin = read<Vec>(batch.origins, 0);
    const direction = directionOf(scratch.packet, 0);
    for (
      let hit: Hit = query;
      hit.face;
      hit = nextHit(render.root, origin, direction, FAR, hit, query, scratch.stack)
    ) {
      const traits = traitsOf(hit.instance, hit.face);
      if (traits & (Trait.Veil | Trait.Pane)) continue;
      if (traits & Trait.OneSided && isBack(hit.face)) render.isCutaway = true;
      break;
    }
  }
}
