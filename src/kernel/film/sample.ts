import { geometryInView, widthAt } from '../camera';
import { whitted } from '../integrators/classic';
import { background } from '../integrators/miss';
import { Backdrop } from '../integrators/scene';
import { Sight } from '../integrators/scratch';
import { judgeShadows } from '../lights/shadow-packets';
import { exists, write } from '../maths/memory';
import { toUnit } from '../maths/random';
import { saturate } from '../maths/scalar';
import { along, dot, max4, maxComponent, splat, Vec, vec, withW, wOf, zero } from '../maths/vector';
import { readSurface } from '../surface/read-surface';
import { directionOf, faceOf, PACKET_SIZE } from '../trace/packet';
import { recallAmbient } from './ambient-pass';
import { aimGrid, originOf, resumeRay, shoot } from './camera-rays';
import { writeDataPasses } from './data-passes';
import { writeAov } from './film';
import { finite } from './finite';
import { Aov } from './generated/aov';
import { Mode, Render } from './render';
import { FilmScratch } from './scratch';

/** However few samples a pixel takes, its soft shadows and occlusion get about this many rays. */
export const PATTERN_RAYS = 16;

/** Bilinear reads of a mipmap blur more than the box that they stand for. Where antialiasing follows, a narrower one is truer. */
const TEXTURE_SHARPNESS: f32 = 0.75;

/**
 * Two numbers in [0, 1) that differ as much as they can between neighbouring pixels and between a pixel's samples, so
 * that what noise there is stays fine and even. The constants are steps of Roberts' sequences, as 32-bit fractions.
 */
export function ditherAt(render: Render, x: i32, y: i32, sample: i32): Vec {
  const shift = <u32>x * 0x6a09e667 + <u32>y * 0xbb67ae85 + <u32>sample * 0xc13fa9a9 + render.seed;
  const turn = <u32>x * 0xc13fa9a9 + <u32>y * 0x91e10da5 + <u32>sample * 0x91e10da5 + render.seed * 3;
  return vec(toUnit(shift), toUnit(turn), 0);
}

/** A highlight on glass must show on a transparent background, so a sample covers at least as much as it shines. */
export function coverHighlights(color: Vec): Vec {
  return wOf(color) < 1 ? withW(color, max<f32>(wOf(color), saturate(maxComponent(color)))) : color;
}

/** The colour and coverage of one traced ray of the batch, which stands for `share` of its pixel's width. */
export function sampleColor(
  render: Render,
  index: i32,
  pixel: i32,
  share: f32,
  hasAovs: bool,
  scratch: FilmScratch,
): Vec {
  const camera = render.camera;
  const hit = scratch.query;
  const ray = scratch.branches;
  scratch.unlit = 0;
  if (!faceOf(scratch.packet, index)) {
    if (hasAovs) writeAov(render.film, Aov.Geometry, pixel, zero());
    if (render.mode !== Mode.Classic) return zero();
    return background(render, originOf(camera, scratch.batch, index), directionOf(scratch.packet, index), Sight.Direct);
  }
  resumeRay(render, index, ray, scratch);
  const width = widthAt(camera, hit.distance) * share * (render.samples > 1 ? TEXTURE_SHARPNESS : 1);
  if (render.mode !== Mode.Classic || hasAovs) {
    readSurface(scratch.bsdf.surface, hit, ray.origin, ray.direction, width);
    const normal = scratch.bsdf.surface.normal;
    const depth = hit.distance * dot(ray.direction, camera.forward);
    if (hasAovs) writeAov(render.film, Aov.Geometry, pixel, geometryInView(camera, normal, depth));
    if (hasAovs && exists(render.film.passes))
      writeDataPasses(render.film.passes, pixel, scratch.bsdf.surface, depth * camera.unitLength);
    if (render.mode === Mode.Normals) return withW(along(splat(0.5), normal, 0.5), 1);
    if (render.mode !== Mode.Classic)
      return withW(splat(saturate((render.depthFar - depth) / (render.depthFar - render.depthNear))), 1);
  }
  recallAmbient(render, pixel, hit.distance, scratch);
  ray.width = width - hit.distance * camera.pixelAngle;
  const color = max4(zero(), finite(whitted(render, 1 << index, scratch), scratch));
  return render.backdrop === Backdrop.Transparent ? coverHighlights(color) : color;
}

/** The first pass: one sample at the centre of each pixel of a 4×4 block. */
export function sampleCenters(render: Render, left: i32, top: i32, scratch: FilmScratch): void {
  const film = render.film;
  const columns = min(4, film.width - left);
  const rows = min(4, film.height - top);
  aimGrid(scratch.batch, <f32>left + 0.5, <f32>top + 0.5, 1);
  // These rays go through the centre of the lens too.
  if (render.camera.lensRadius > 0)
    for (let ray = 0; ray < PACKET_SIZE; ray++) write<Vec>(scratch.batch.lens, ray, zero());
  shoot(render, PACKET_SIZE, scratch);
  if (render.mode === Mode.Classic) judgeShadows(render, scratch);
  scratch.patternRays = min(max(PATTERN_RAYS, render.samples), PATTERN_RAYS * 16);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const pixel = (top + row) * film.width + left + column;
      scratch.dither = ditherAt(render, left + column, top + row, 0);
      write<Vec>(film.light, pixel, sampleColor(render, row * 4 + column, pixel, 1, film.hasCenterAovs, scratch));
      if (film.unlit) write<f32>(film.unlit, pixel, scratch.unlit);
    }
  }
}
