import { filmPointOf } from '../film/camera';
import { read, write } from '../maths/memory';
import { GOLDEN_TURN, onHemisphere } from '../maths/random';
import { least, lerp, most, smoothstep } from '../maths/scalar';
import {
  add,
  along,
  div,
  dot,
  largest,
  lower,
  mul,
  smallest,
  splat,
  sub,
  upper,
  Vec,
  vec,
  xOf,
  yOf,
} from '../maths/vector';
import { Backdrop, Stage } from '../stage';
import { Thread } from '../thread';
import { firstLayer, gatherLayers, nextHit } from '../trace/layers';
import { setFilter } from '../trace/query';
import { Trait } from './material';

/** An unseen floor that shows only its shadow, which is worked out beforehand on a square grid. */
@unmanaged
export class Ground {
  corner: Vec;
  normal: Vec;
  /** The steps from one cell to the next. */
  across: Vec;
  down: Vec;
  /** The box round the objects. */
  min: Vec;
  max: Vec;
  cells: i32;
  /** How far things shade it. */
  reach: f32;
  rough: usize;
  smooth: usize;
}

const RAYS = 12;
/** The cells of each 4×4 block share out one even set of directions, so the mean of any such block has no noise. */
const BLOCK = 4;
const DARKEST: f32 = 0.85;

export function shadeGroundRow(stage: Stage, y: i32, thread: Thread): void {
  const ground = stage.ground;
  const row = ground.rough + <usize>(y * ground.cells) * sizeof<f32>();
  for (let x = 0; x < ground.cells; x++) write<f32>(row, x, 0);
  // Each direction serves every fourth cell.
  for (let turn = 0; turn < RAYS * BLOCK; turn++) {
    const index = <f32>((y % BLOCK) * BLOCK + (turn % BLOCK) + (turn / BLOCK) * BLOCK * BLOCK);
    const direction = onHemisphere(ground.normal, (index + 0.5) / <f32>(RAYS * BLOCK * BLOCK), index * GOLDEN_TURN);
    const inverse = div(splat(1), direction);
    for (let x = turn % BLOCK; x < ground.cells; x += BLOCK) {
      const point = along(along(ground.corner, ground.across, <f32>x), ground.down, <f32>y);
      const toMin = mul(sub(ground.min, point), inverse);
      const toMax = mul(sub(ground.max, point), inverse);
      // Most rays miss the box, and are spared a walk.
      if (most(0, largest(lower(toMin, toMax))) > least(smallest(upper(toMin, toMax)), ground.reach)) continue;
      write<f32>(row, x, read<f32>(row, x) + shadeAlong(stage, point, direction, thread) / <f32>RAYS);
    }
  }
}

/** Nearer things shade more, and blended ones by their opacity. */
function shadeAlong(stage: Stage, point: Vec, direction: Vec, thread: Thread): f32 {
  const query = thread.query;
  const reach = stage.ground.reach;
  let shade: f32 = 0;
  let passed: f32 = 1;
  setFilter(query, Trait.Masked | Trait.Blended, Trait.Masked | Trait.Blended, false);
  gatherLayers(stage.root, point, direction, reach, query, thread.stack);
  for (
    let hit = firstLayer(query);
    hit.face;
    hit = nextHit(stage.root, point, direction, reach, hit, query, thread.stack)
  ) {
    shade += passed * hit.opacity * smoothstep(reach, 0, hit.distance);
    passed *= <f32>1 - hit.opacity;
    if (passed < 0.01) break;
  }
  return shade;
}

export function smoothGroundRow(ground: Ground, y: i32): void {
  const last = ground.cells - 1;
  for (let x = 0; x <= last; x++) {
    let total: f32 = 0;
    for (let row = y; row < y + BLOCK; row++) {
      for (let column = x; column < x + BLOCK; column++)
        total += read<f32>(ground.rough, min(row, last) * ground.cells + min(column, last));
    }
    write<f32>(ground.smooth, y * ground.cells + x, (total * DARKEST) / <f32>(BLOCK * BLOCK));
  }
}

/** On a transparent background, the shadow fades out over this share of the picture's shorter side. */
const FADE: f32 = 0.14;

/** How much the shadow darkens the background along a ray, from 0 to 1. */
export function groundShadow(stage: Stage, origin: Vec, direction: Vec): f32 {
  const ground = stage.ground;
  const fromCorner = sub(origin, ground.corner);
  const height = dot(fromCorner, ground.normal);
  const descent = -dot(direction, ground.normal);
  if (height <= 0 || descent <= 0) return 0;
  const point = along(fromCorner, direction, height / descent);
  // A smoothed cell stands for the middle of the block that starts at it.
  const middle = <f32>(BLOCK - 1) * 0.5;
  const cellArea = dot(ground.across, ground.across);
  const x = dot(point, ground.across) / cellArea - middle;
  const y = dot(point, ground.down) / cellArea - middle;
  const last = <f32>(ground.cells - 1);
  if (!(x >= 0 && y >= 0 && x < last && y < last)) return 0;
  const cell = <i32>y * ground.cells + <i32>x;
  const across = x - floor<f32>(x);
  const above = lerp(read<f32>(ground.smooth, cell), read<f32>(ground.smooth, cell + 1), across);
  const below = lerp(
    read<f32>(ground.smooth, cell + ground.cells),
    read<f32>(ground.smooth, cell + ground.cells + 1),
    across,
  );
  const shadow = lerp(above, below, y - floor<f32>(y));
  if (stage.backdrop !== Backdrop.Transparent || shadow === 0) return shadow;

  // Whatever the picture is laid over, its edge mustn't show.
  const size = vec(<f32>stage.film.width, <f32>stage.film.height, 0);
  const pixel = filmPointOf(stage.camera, add(ground.corner, point));
  const toEdge = lower(pixel, sub(size, pixel));
  const fade = least(xOf(size), yOf(size)) * FADE + 1;
  return shadow * smoothstep(1, fade, xOf(toEdge)) * smoothstep(1, fade, yOf(toEdge));
}
