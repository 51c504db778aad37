import { read, write } from '../maths/memory';
import { GOLDEN_TURN, onHemisphere } from '../maths/random';
import { lerp, smoothstep } from '../maths/scalar';
import { along, dot, sub, Vec } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { trace } from '../trace/traverse';

/** An unseen floor that shows only its shadow, which is worked out beforehand on a square grid. */
@unmanaged
export class Ground {
  corner: Vec;
  normal: Vec;
  /** The steps from one cell to the next. */
  across: Vec;
  down: Vec;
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
  const hit = thread.hit;
  for (let x = 0; x < ground.cells; x++) {
    const point = along(along(ground.corner, ground.across, <f32>x), ground.down, <f32>y);
    let blocked: f32 = 0;
    for (let ray = 0; ray < RAYS; ray++) {
      const index = <f32>((y % BLOCK) * BLOCK + (x % BLOCK) + ray * BLOCK * BLOCK);
      const direction = onHemisphere(ground.normal, (index + 0.5) / <f32>(RAYS * BLOCK * BLOCK), index * GOLDEN_TURN);
      if (trace(stage.root, point, direction, ground.reach, false, hit, thread.stack))
        blocked += smoothstep(ground.reach, 0, hit.distance);
    }
    write<f32>(ground.rough, y * ground.cells + x, blocked / <f32>RAYS);
  }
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

/** How much the shadow darkens the background along a ray, from 0 to 1. */
export function groundShadow(ground: Ground, origin: Vec, direction: Vec): f32 {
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
  return lerp(above, below, y - floor<f32>(y));
}
