import { LIGHT_PASSES, mayBeCutAway, Passes, transmittance } from '../lights/transmittance';
import { GOLDEN_TURN } from '../maths/random';
import { cosines, FAR, fraction, tangentOf } from '../maths/scalar';
import {
  add,
  along,
  cross,
  max4,
  mul,
  scale,
  splat,
  splatX,
  splatY,
  sub,
  sum,
  Vec,
  xOf,
  yOf,
  zero,
} from '../maths/vector';
import { clampToward, offsetOrigin, Surface } from '../surface/surface';
import { aimInFrame, directionOf, Quad } from '../trace/packet';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';

/**
 * The share of the environment that things nearby leave open. The rays follow a spiral, which `dither` shifts
 * and turns. They vary in length, so that the shade fades with distance.
 */
export function ambientOcclusion(
  scene: Scene,
  surface: Surface,
  dither: Vec,
  rays: i32,
  scratch: IntegratorScratch,
): f32 {
  const origin = offsetOrigin(surface);
  const shift = xOf(dither);
  const turn = yOf(dither);
  const blocker = scratch.shadowQuery;
  const quad = scratch.shadowPacket;
  let open: f32 = 0;
  for (let i = 0; i < rays; i++) {
    if (!(i & 3)) aimOverHemisphere(quad, surface.normal, dither, i, rays);
    const direction = clampToward(directionOf(quad, i & 3), surface.geometricNormal);
    const tMax = scene.aoRadius * (fraction(<f32>i * 0.7548777 + shift * 5 + turn * 3) * 0.7 + 0.3);
    let passed = transmittance(scene, surface, origin, direction, tMax, Passes.Glass, scratch);
    // The far side of a solid is like a missing wall, except that no light comes from behind it.
    if (blocker.face && mayBeCutAway(scene, blocker.instance, blocker.face))
      passed = transmittance(scene, surface, origin, direction, FAR, LIGHT_PASSES, scratch);
    open += sum(passed);
  }
  return open / <f32>(rays * 3);
}

/** Aims four rays at points `first` onward of a spiral of `count`, with pdf cos θ / π. */
function aimOverHemisphere(quad: Quad, normal: Vec, dither: Vec, first: i32, count: i32): void {
  const index = add(splat(<f32>first), f32x4(0, 1, 2, 3));
  const area = scale(add(index, splatX(dither)), <f32>1 / <f32>count);
  const turns = along(splatY(dither), index, GOLDEN_TURN);
  const radius = f32x4.sqrt(area);
  const height = f32x4.sqrt(max4(zero(), sub(splat(1), area)));
  const tangent = tangentOf(normal);
  aimInFrame(
    quad,
    mul(radius, cosines(turns)),
    mul(radius, cosines(sub(turns, splat(0.25)))),
    height,
    tangent,
    cross(normal, tangent),
    normal,
  );
}
