import { aimPath, followPath } from '../film/accumulate';
import { shoot } from '../film/camera';
import { nth } from '../maths/memory';
import { most } from '../maths/scalar';
import { absolute, add, div, highestLane, scale, splat, sub, upper, Vec, withW, xOf } from '../maths/vector';
import { Goal } from '../shading/path';
import { Thread } from '../thread';
import { PACKET_SIZE } from '../trace/packet';
import { DenoiseJob } from './denoise';
import { blendGuides, copyGuides, Guides, planeOf } from './guides';

// Edges, fine textures and blur from the lens leave noise in the guides too. A ray that only finds guides costs a small
// part of a whole path, so pixels with such detail get more of those.

/** The guides get this many times the film's samples, up to a count at which edges are smooth. */
export const GUIDES_PER_SAMPLE = 8;
export const ENOUGH_GUIDES = 128;
/** A pixel has detail if its guides bend by this much. */
const LEAST_DETAIL: f32 = 0.03;

/** How far a value is from the mean of its two neighbours, as a share of their size. */
function bend(before: Vec, value: Vec, after: Vec, floor: f32): Vec {
  const around = scale(add(before, after), 0.5);
  return div(absolute(sub(value, around)), add(absolute(add(value, around)), splat(floor)));
}

function contrast(before: Guides, guides: Guides, after: Guides): f32 {
  const colors = upper(
    bend(before.albedo, guides.albedo, after.albedo, 0.1),
    bend(before.seen, guides.seen, after.seen, 0.1),
  );
  return xOf(highestLane(upper(colors, withW(bend(before.plane, guides.plane, after.plane, 3), 0))));
}

function hasDetail(job: DenoiseJob, x: i32, y: i32): bool {
  const film = job.stage.film;
  const guides = nth(film.guides, y * film.width + x);
  const across = contrast(nth(guides, x ? -1 : 0), guides, nth(guides, i32(x + 1 < film.width)));
  const down = contrast(nth(guides, y ? -film.width : 0), guides, nth(guides, y + 1 < film.height ? film.width : 0));
  return most(across, down) > LEAST_DETAIL;
}

/** Fills in a pixel of the job's guides. Their plane becomes a unit normal and the logarithm of a distance. */
export function sharpenGuides(job: DenoiseJob, x: i32, y: i32, thread: Thread): void {
  const stage = job.stage;
  const pixel = y * stage.film.width + x;
  const guides = nth(job.guides, pixel);
  copyGuides(guides, nth(stage.film.guides, pixel));
  const end = job.samples > 1 && hasDetail(job, x, y) ? min(job.samples * GUIDES_PER_SAMPLE, ENOUGH_GUIDES) : 0;
  for (let first = job.samples; first < end; first += PACKET_SIZE) {
    const count = min(PACKET_SIZE, end - first);
    for (let ray = 0; ray < count; ray++) aimPath(stage, x, y, first + ray, ray, thread);
    shoot(stage, count, thread);
    for (let ray = 0; ray < count; ray++) {
      followPath(stage, ray, first + ray, Goal.Guides, thread);
      blendGuides(guides, thread.guides, <f32>1 / <f32>(first + ray + 1));
    }
  }
  guides.plane = planeOf(guides, stage.camera);
}
