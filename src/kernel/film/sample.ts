import { exists, write } from '../maths/memory';
import { toUnit } from '../maths/random';
import { saturate } from '../maths/scalar';
import { absolute, along, dot, largest, splat, upper, Vec, vec, withW, wOf, zero } from '../maths/vector';
import { beyondScene, Sight } from '../shading/escape';
import { judgeShadows } from '../shading/lamp-view';
import { shade } from '../shading/shade';
import { readSurface } from '../shading/surface';
import { Backdrop, Mode, Stage } from '../stage';
import { Thread } from '../thread';
import { directionOf, faceOf, PACKET_SIZE } from '../trace/packet';
import { aimGrid, geometryInView, originOf, resumeRay, shoot, widthAt } from './camera';
import { recallOpenness } from './openness';

/** However few samples a pixel takes, its soft shadows and occlusion get about this many rays. */
export const PATTERN_RAYS = 16;

/**
 * Two numbers in [0, 1) that differ as much as they can between neighbouring pixels and between a pixel's samples, so
 * that what noise there is stays fine and even. The constants are steps of Roberts' sequences, as 32-bit fractions.
 */
export function ditherAt(stage: Stage, x: i32, y: i32, sample: i32): Vec {
  const shift = <u32>x * 0x6a09e667 + <u32>y * 0xbb67ae85 + <u32>sample * 0xc13fa9a9 + stage.seed;
  const turn = <u32>x * 0xc13fa9a9 + <u32>y * 0x91e10da5 + <u32>sample * 0x91e10da5 + stage.seed * 3;
  return vec(toUnit(shift), toUnit(turn), 0);
}

/** A highlight on glass must show on a transparent background, so a sample covers at least as much as it shines. */
export function coverHighlights(color: Vec): Vec {
  return wOf(color) < 1 ? withW(color, max<f32>(wOf(color), saturate(largest(color)))) : color;
}

/** One NaN or infinity would spoil its pixel for good, so they become 0. So does a number too big to square. */
export function finite(value: Vec, thread: Thread): Vec {
  const isSound = f32x4.lt(absolute(value), splat(1e18));
  if (!i32x4.all_true(isSound)) thread.scrubbedSamples++;
  return v128.and(value, isSound);
}

/** The colour and coverage of one traced ray of the batch, which stands for `share` of its pixel's width. */
export function sampleColor(stage: Stage, index: i32, pixel: i32, share: f32, geometry: usize, thread: Thread): Vec {
  const camera = stage.camera;
  const hit = thread.query;
  const ray = thread.branches;
  thread.unlit = 0;
  if (!faceOf(thread.packet, index)) {
    if (geometry) store<Vec>(geometry, zero());
    if (stage.mode !== Mode.Classic) return zero();
    return beyondScene(stage, originOf(camera, thread.batch, index), directionOf(thread.packet, index), Sight.Direct);
  }
  resumeRay(stage, index, ray, thread);
  const width = widthAt(camera, hit.distance) * share;
  if (stage.mode !== Mode.Classic || geometry) {
    readSurface(thread.surface, hit, ray.origin, ray.direction, width);
    const normal = thread.surface.normal;
    const depth = hit.distance * dot(ray.direction, camera.forward);
    if (geometry) store<Vec>(geometry, geometryInView(camera, normal, depth));
    if (stage.mode === Mode.Normals) return withW(along(splat(0.5), normal, 0.5), 1);
    if (stage.mode !== Mode.Classic)
      return withW(splat(saturate((stage.depthFar - depth) / (stage.depthFar - stage.depthNear))), 1);
  }
  recallOpenness(stage, pixel, hit.distance, thread);
  ray.width = width - hit.distance * camera.pixelAngle;
  const color = upper(zero(), finite(shade(stage, 1 << index, thread), thread));
  return stage.backdrop === Backdrop.Transparent ? coverHighlights(color) : color;
}

/** The first pass: one sample at the centre of each pixel of a 4×4 block. */
export function sampleCenters(stage: Stage, left: i32, top: i32, thread: Thread): void {
  const film = stage.film;
  const columns = min(4, film.width - left);
  const rows = min(4, film.height - top);
  const isDithered = stage.softShadows || stage.occlusionReach > 0 || exists(stage.emitters);
  aimGrid(thread.batch, <f32>left + 0.5, <f32>top + 0.5, 1);
  // These rays go through the centre of the lens too.
  if (stage.camera.lensRadius > 0)
    for (let ray = 0; ray < PACKET_SIZE; ray++) write<Vec>(thread.batch.lens, ray, zero());
  shoot(stage, PACKET_SIZE, thread);
  if (stage.mode === Mode.Classic) judgeShadows(stage, thread);
  thread.patternRays = min(max(PATTERN_RAYS, stage.samples), PATTERN_RAYS * 16);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const pixel = (top + row) * film.width + left + column;
      const geometry = film.geometry ? film.geometry + <usize>pixel * sizeof<Vec>() : 0;
      if (isDithered) thread.dither = ditherAt(stage, left + column, top + row, 0);
      write<Vec>(film.light, pixel, sampleColor(stage, row * 4 + column, pixel, 1, geometry, thread));
      if (film.unlit) write<f32>(film.unlit, pixel, thread.unlit);
    }
  }
}
