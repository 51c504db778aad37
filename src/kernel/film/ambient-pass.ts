import { setUpBsdf } from '../bsdf/bsdf';
import { widthAt } from '../camera';
import { ambientOcclusion } from '../integrators/ambient-occlusion';
import { emitterLighting } from '../integrators/emitter-lighting';
import { read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import { along, dot, scale, Vec, vec, withW, wOf, zero } from '../maths/vector';
import { placeSurface, readSurface } from '../surface/surface';
import { directionOf, PACKET_SIZE, readHit } from '../trace/packet';
import { aimGrid, originOf, shoot } from './camera-rays';
import { Render } from './render';
import { FilmScratch } from './scratch';

// Ambient occlusion changes slowly, so for the surfaces in plain view it is worked out before shading. The pixels of each
// 4×4 block share out one even set of directions, and a blur over the same area gathers them again (Keller and
// Heidrich, "Interleaved Sampling", 2001). The light of emitters is found in the same way.

/** Traces a few rays for each pixel of a 4×4 block. The film's light, still unused, holds the normal and the result. */
export function measureAmbient(render: Render, left: i32, top: i32, scratch: FilmScratch): void {
  const film = render.film;
  const hit = scratch.query;
  const surface = scratch.bsdf.surface;
  const rays = min(max((render.samples * 3) >> 3, 5), 64);
  aimGrid(scratch.batch, <f32>left + 0.5, <f32>top + 0.5, 1);
  shoot(render, PACKET_SIZE, scratch);
  for (let ray = 0; ray < PACKET_SIZE; ray++) {
    if (left + (ray & 3) >= film.width || top + (ray >> 2) >= film.height) continue;
    const pixel = (top + (ray >> 2)) * film.width + left + (ray & 3);
    readHit(scratch.packet, ray, hit);
    write<f32>(film.distances, pixel, hit.distance);
    if (!hit.face) continue;
    const origin = originOf(render.camera, scratch.batch, ray);
    const dither = vec((<f32>ray + 0.5) / 16, <f32>((ray * 7) & 15) / 16, 0);
    if (film.emitterLight) {
      readSurface(surface, hit, origin, directionOf(scratch.packet, ray), widthAt(render.camera, hit.distance));
      setUpBsdf(scratch.bsdf);
      write<Vec>(film.rawEmitterLight, pixel, emitterLighting(render, dither, rays * 4, scratch));
    } else placeSurface(surface, hit, origin, directionOf(scratch.packet, ray));
    const ao = film.emitterLight ? <f32>1 : ambientOcclusion(render, surface, dither, rays, scratch);
    write<Vec>(film.light, pixel, withW(surface.normal, ao));
  }
}

/** Neighbours this many pixel widths apart in distance, for each pixel between them, may still be on one slope. */
const STEEPEST: f32 = 5;

/** Averages each pixel of a row with those round it that lie on the same surface. */
export function blurAmbient(render: Render, y: i32, left: i32, right: i32): void {
  const film = render.film;
  for (let x = left; x < right; x++) {
    const distance = read<f32>(film.distances, y * film.width + x);
    if (distance === FAR) continue;
    const normal = read<Vec>(film.light, y * film.width + x);
    const gap = widthAt(render.camera, distance) * STEEPEST * 2;
    let total: f32 = 0;
    let totalLight = zero();
    let totalWeight: f32 = 0;
    for (let row = max(y - 2, 0); row <= min(y + 2, film.height - 1); row++) {
      // The outer rows, and the outer columns, hold the same directions as each other, so each counts half.
      const rowWeight: f32 = abs(row - y) === 2 ? 0.5 : 1;
      for (let column = max(x - 2, 0); column <= min(x + 2, film.width - 1); column++) {
        const pixel = row * film.width + column;
        if (abs<f32>(read<f32>(film.distances, pixel) - distance) > gap) continue;
        const other = read<Vec>(film.light, pixel);
        if (dot(other, normal) < 0.75) continue;
        const weight = abs(column - x) === 2 ? rowWeight * 0.5 : rowWeight;
        total += wOf(other) * weight;
        if (film.emitterLight) totalLight = along(totalLight, read<Vec>(film.rawEmitterLight, pixel), weight);
        totalWeight += weight;
      }
    }
    write<f32>(film.ao, y * film.width + x, total / totalWeight);
    if (film.emitterLight) write<Vec>(film.emitterLight, y * film.width + x, scale(totalLight, <f32>1 / totalWeight));
  }
}

/** Gives the scratch the ambient occlusion and emitter light of a surface seen in a pixel, if the film has them. */
export function recallAmbient(render: Render, pixel: i32, distance: f32, scratch: FilmScratch): void {
  const film = render.film;
  const source = film.ao ? pixelShowing(render, pixel, distance) : -1;
  scratch.ao = source < 0 ? -1 : read<f32>(film.ao, source);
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
