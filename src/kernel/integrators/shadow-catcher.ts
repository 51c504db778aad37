import { filmPointOf } from '../camera';
import { read, write } from '../maths/memory';
import { GOLDEN_TURN, sampleCosineHemisphere } from '../maths/random';
import { lerp, maxf, minf, smoothstep } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  cross,
  div,
  dot,
  max4,
  maxComponent,
  min4,
  minComponent,
  mul,
  scale,
  signBits,
  splat,
  sub,
  Vec,
  vec,
  xOf,
  yOf,
  yzx,
} from '../maths/vector';
import { Trait } from '../surface/material';
import { firstLayer, gatherLayers, nextHit } from '../trace/layers';
import { setFilter } from '../trace/query';
import { Backdrop, Scene, ShadowCatcher } from './scene';
import { IntegratorScratch } from './scratch';

const RAYS = 12;
/** The cells of each 4×4 block share out one even set of directions, so the mean of any such block has no noise. */
const BLOCK = 4;
const DARKEST: f32 = 0.85;

export function traceCatcherRow(scene: Scene, y: i32, scratch: IntegratorScratch): void {
  const catcher = scene.catcher;
  const row = catcher.raw + <usize>(y * catcher.cells) * sizeof<f32>();
  for (let x = 0; x < catcher.cells; x++) write<f32>(row, x, 0);
  // Each direction serves every fourth cell.
  for (let turn = 0; turn < RAYS * BLOCK; turn++) {
    const index = <f32>((y % BLOCK) * BLOCK + (turn % BLOCK) + (turn / BLOCK) * BLOCK * BLOCK);
    const direction = sampleCosineHemisphere(
      catcher.normal,
      (index + 0.5) / <f32>(RAYS * BLOCK * BLOCK),
      index * GOLDEN_TURN,
    );
    // Most rays miss the box round the objects, and are spared a walk.
    const start = along(catcher.corner, catcher.down, <f32>y);
    const span = cellsAimedAtBox(catcher, start, direction);
    const last = <i32>minf(yOf(span), <f32>(catcher.cells - 1));
    for (let x = (<i32>maxf(xOf(span), 0) & -BLOCK) + (turn % BLOCK); x <= last; x += BLOCK) {
      const point = along(start, catcher.across, <f32>x);
      write<f32>(row, x, read<f32>(row, x) + shadeAlong(scene, point, direction, scratch) / <f32>RAYS);
    }
  }
}

/** The first and last cell of a row whose rays may meet the box. The row's rays sweep out a parallelogram. */
function cellsAimedAtBox(catcher: ShadowCatcher, start: Vec, direction: Vec): Vec {
  const half = scale(sub(catcher.max, catcher.min), 0.5);
  const toMiddle = sub(add(catcher.min, half), along(start, direction, catcher.radius * 0.5));
  // By the separating axis theorem, a ray meets a box if they overlap on its three axes and on their crosses with the ray.
  const reach = along(half, absolute(direction), catcher.radius * 0.5);
  const crossReach = yzx(add(mul(half, yzx(absolute(direction))), mul(yzx(half), absolute(direction))));
  const onAxes = overlap(toMiddle, reach, catcher.across);
  const onCrosses = overlap(cross(toMiddle, direction), crossReach, cross(catcher.across, direction));
  return vec(
    minf(maxf(xOf(onAxes), xOf(onCrosses)), <f32>catcher.cells),
    maxf(-1, minf(yOf(onAxes), yOf(onCrosses))),
    0,
  );
}

/** The range of x over which x × `step` lies within `reach` of `middle`, on all three axes. */
function overlap(middle: Vec, reach: Vec, step: Vec): Vec {
  const inverse = div(splat(1), v128.or(max4(absolute(step), splat(1e-20)), signBits(step)));
  const from = mul(sub(middle, reach), inverse);
  const to = mul(add(middle, reach), inverse);
  return vec(maxComponent(min4(from, to)), minComponent(max4(from, to)), 0);
}

/** Nearer things shade more, and blended ones by their opacity. */
function shadeAlong(scene: Scene, point: Vec, direction: Vec, scratch: IntegratorScratch): f32 {
  const query = scratch.query;
  const radius = scene.catcher.radius;
  let shade: f32 = 0;
  let passed: f32 = 1;
  const traits = Trait.Masked | Trait.Blended | Trait.Shadowless;
  setFilter(query, traits, traits, false);
  gatherLayers(scene.root, point, direction, radius, query, scratch.stack);
  for (
    let hit = firstLayer(query);
    hit.face;
    hit = nextHit(scene.root, point, direction, radius, hit, query, scratch.stack)
  ) {
    shade += passed * hit.opacity * smoothstep(radius, 0, hit.distance);
    passed *= <f32>1 - hit.opacity;
    if (passed < 0.01) break;
  }
  return shade;
}

export function blurCatcherRow(catcher: ShadowCatcher, y: i32): void {
  const last = catcher.cells - 1;
  for (let x = 0; x <= last; x++) {
    let total: f32 = 0;
    for (let row = y; row < y + BLOCK; row++) {
      for (let column = x; column < x + BLOCK; column++)
        total += read<f32>(catcher.raw, min(row, last) * catcher.cells + min(column, last));
    }
    write<f32>(catcher.blurred, y * catcher.cells + x, (total * DARKEST) / <f32>(BLOCK * BLOCK));
  }
}

/** On a transparent background, the shadow fades out over this share of the picture's shorter side. */
const FADE: f32 = 0.14;

/** How much the shadow darkens the background along a ray, from 0 to 1. */
export function caughtShadow(scene: Scene, origin: Vec, direction: Vec): f32 {
  const catcher = scene.catcher;
  const fromCorner = sub(origin, catcher.corner);
  const height = dot(fromCorner, catcher.normal);
  const descent = -dot(direction, catcher.normal);
  if (height <= 0 || descent <= 0) return 0;
  const point = along(fromCorner, direction, height / descent);
  // A smoothed cell stands for the middle of the block that starts at it.
  const middle = <f32>(BLOCK - 1) * 0.5;
  const cellArea = dot(catcher.across, catcher.across);
  const x = dot(point, catcher.across) / cellArea - middle;
  const y = dot(point, catcher.down) / cellArea - middle;
  const last = <f32>(catcher.cells - 1);
  if (!(x >= 0 && y >= 0 && x < last && y < last)) return 0;
  const cell = <i32>y * catcher.cells + <i32>x;
  const across = x - floor<f32>(x);
  const above = lerp(read<f32>(catcher.blurred, cell), read<f32>(catcher.blurred, cell + 1), across);
  const below = lerp(
    read<f32>(catcher.blurred, cell + catcher.cells),
    read<f32>(catcher.blurred, cell + catcher.cells + 1),
    across,
  );
  const shadow = lerp(above, below, y - floor<f32>(y));
  if (scene.backdrop !== Backdrop.Transparent || shadow === 0) return shadow;

  // Whatever the picture is laid over, its edge mustn't show.
  const size = scene.camera.size;
  const pixel = filmPointOf(scene.camera, add(catcher.corner, point));
  const toEdge = min4(pixel, sub(size, pixel));
  const fade = minf(xOf(size), yOf(size)) * FADE + 1;
  return shadow * smoothstep(1, fade, xOf(toEdge)) * smoothstep(1, fade, yOf(toEdge));
}
