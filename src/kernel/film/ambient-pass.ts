import { widthAt } from '../camera';
import { ambientOcclusion } from '../integrators/ambient-occlusion';
import { emitterLighting } from '../integrators/emitter-lighting';
import { readLayer } from '../integrators/rays';
import { NO_GLOSS } from '../integrators/scratch';
import { nth, read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import { along, dot, scale, splat, Vec, withW, wOf, zero } from '../maths/vector';
import { Trait, traitsOf } from '../surface/material';
import { placeSurface } from '../surface/read-surface';
import { PACKET_SIZE } from '../trace/packet';
import { aimGrid, resumeRay, shoot } from './camera-rays';
import { blurGloss, hasGloss, measureGloss, widenGloss } from './gloss-pass';
import { blockWeight, interleavedDither } from './interleave';
import { Render } from './render';
import { FilmScratch } from './scratch';

// Ambient occlusion changes slowly, so for the surfaces in plain view it is worked out before shading, with rays that
// neighbouring pixels share. So are the light of emitters and the images in rough surfaces.

/** Traces a few rays for each pixel of a 4×4 block. The film's light, still unused, holds the normal and the occlusion. */
export function measureAmbient(render: Render, left: i32, top: i32, scratch: FilmScratch): void {
  const film = render.film;
  const hit = scratch.query;
  const ray = scratch.branches;
  const surface = scratch.bsdf.surface;
  const rays = min(max((render.samples * 3) >> 3, 5), 64);
  aimGrid(scratch.batch, <f32>left + 0.5, <f32>top + 0.5, 1);
  shoot(render, PACKET_SIZE, scratch);
  for (let index = 0; index < PACKET_SIZE; index++) {
    if (left + (index & 3) >= film.width || top + (index >> 2) >= film.height) continue;
    const pixel = (top + (index >> 2)) * film.width + left + (index & 3);
    resumeRay(render, index, ray, scratch);
    write<f32>(film.distances, pixel, hit.distance);
    if (film.hasGloss) write<bool>(film.hasGloss, pixel, false);
    if (!hit.face) continue;
    const width = widthAt(render.camera, hit.distance);
    const isGlossy = film.hasGloss !== 0 && (traitsOf(hit.instance, hit.face) & Trait.Glossy) !== 0;
    if (film.emitterLight || isGlossy) readLayer(render, ray, hit, 1, scratch);
    else placeSurface(surface, hit, ray.origin, ray.direction);
    const dither = interleavedDither(index);
    scratch.dither = dither;
    if (film.emitterLight) write<Vec>(film.rawEmitterLight, pixel, emitterLighting(render, dither, rays * 4, scratch));
    const ao = film.emitterLight || !film.ao ? <f32>1 : ambientOcclusion(render, surface, dither, rays, scratch);
    write<Vec>(film.light, pixel, withW(surface.normal, ao));
    if (isGlossy) measureGloss(render, pixel, width, scratch);
  }
}

/** Neighbours this many pixel widths apart in distance, for each pixel between them, may still be on one slope. */
const STEEPEST: f32 = 5;

function gapAt(render: Render, distance: f32): f32 {
  return widthAt(render.camera, distance) * STEEPEST * 2;
}

export function widenGlossRow(render: Render, y: i32, left: i32, right: i32): void {
  const film = render.film;
  for (let x = left, pixel = y * film.width + left; x < right; x++, pixel++)
    if (hasGloss(film, pixel)) widenGloss(film, x, y, gapAt(render, read<f32>(film.distances, pixel)));
}

/** Averages each pixel of a row with those round it that lie on the same surface. */
export function blurAmbient(render: Render, y: i32, left: i32, right: i32): void {
  const film = render.film;
  for (let x = left; x < right; x++) {
    const distance = read<f32>(film.distances, y * film.width + x);
    if (distance === FAR) continue;
    const normal = read<Vec>(film.light, y * film.width + x);
    const gap = gapAt(render, distance);
    if (hasGloss(film, y * film.width + x)) blurGloss(film, x, y, gap);
    if (!film.ao) continue;
    let total: f32 = 0;
    let totalLight = zero();
    let totalWeight: f32 = 0;
    for (let row = max(y - 2, 0); row <= min(y + 2, film.height - 1); row++) {
      const rowWeight = blockWeight(row - y);
      for (let column = max(x - 2, 0); column <= min(x + 2, film.width - 1); column++) {
        const pixel = row * film.width + column;
        if (abs<f32>(read<f32>(film.distances, pixel) - distance) > gap) continue;
        const other = read<Vec>(film.light, pixel);
        if (dot(other, normal) < 0.75) continue;
        const weight = rowWeight * blockWeight(column - x);
        total += wOf(other) * weight;
        if (film.emitterLight) totalLight = along(totalLight, read<Vec>(film.rawEmitterLight, pixel), weight);
        totalWeight += weight;
      }
    }
    write<f32>(film.ao, y * film.width + x, total / totalWeight);
    if (film.emitterLight) write<Vec>(film.emitterLight, y * film.width + x, scale(totalLight, <f32>1 / totalWeight));
  }
}

/** Gives the scratch what the film has for a surface seen in a pixel. */
export function recallAmbient(render: Render, pixel: i32, distance: f32, scratch: FilmScratch): void {
  const film = render.film;
  const source = film.distances ? pixelShowing(render, pixel, distance) : -1;
  scratch.ao = source < 0 || !film.ao ? -1 : read<f32>(film.ao, source);
  scratch.gloss = source >= 0 && hasGloss(film, source) ? nth(film.gloss, source).light : splat(NO_GLOSS);
  if (source >= 0 && film.emitterLight) scratch.emitterLight = read<Vec>(film.emitterLight, source);
}

/** The pixel, or a neighbour, whose centre shows the surface at this distance. −1 if none does. */
function pixelShowing(render: Render, pixel: i32, distance: f32): i32 {
  const film = render.film;
  let nearestGap = widthAt(render.camera, distance) * STEEPEST;
  if (abs<f32>(read<f32>(film.distances, pixel) - distance) <= nearestGap) return pixel;
  const x = pixel % film.width;
  const y = pixel / film.width;
  let nearest = -1;
  for (let row = max(y - 1, 0); row <= min(y + 1, film.height - 1); row++) {
    for (let column = max(x - 1, 0); column <= min(x + 1, film.width - 1); column++) {
      const gap = abs<f32>(read<f32>(film.distances, row * film.width + column) - distance);
      if (gap > nearestGap) continue;
      nearestGap = gap;
      nearest = row * film.width + column;
    }
  }
  return nearest;
}
