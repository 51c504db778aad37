import { read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import { along, dot, scale, Vec, vec, withW, wOf, zero } from '../maths/vector';
import { glowLight } from '../shading/glow';
import { openSky } from '../shading/occlusion';
import { placeSurface, readSurface } from '../shading/surface';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { directionOf, PACKET_SIZE, readHit } from '../trace/packet';
import { aimGrid, originOf, shoot, widthAt } from './camera';

// Ambient occlusion changes slowly, so for the surfaces in plain view it is worked out before shading. The pixels of each
// 4×4 block share out one even set of directions, and a blur over the same area gathers them again (Keller and
// Heidrich, "Interleaved Sampling", 2001). The light of glowing meshes is found in the same way.

/** Traces a few rays for each pixel of a 4×4 block. The film's light, still unused, holds the normal and the result. */
export function measureOpenness(stage: Stage, left: i32, top: i32, thread: Thread): void {
  const film = stage.film;
  const hit = thread.query;
  const surface = thread.surface;
  const rays = min(max((stage.samples * 3) >> 3, 5), 64);
  aimGrid(thread.batch, <f32>left + 0.5, <f32>top + 0.5, 1);
  shoot(stage, PACKET_SIZE, thread);
  for (let ray = 0; ray < PACKET_SIZE; ray++) {
    if (left + (ray & 3) >= film.width || top + (ray >> 2) >= film.height) continue;
    const pixel = (top + (ray >> 2)) * film.width + left + (ray & 3);
    readHit(thread.packet, ray, hit);
    write<f32>(film.distances, pixel, hit.distance);
    if (!hit.face) continue;
    const origin = originOf(stage.camera, thread.batch, ray);
    const dither = vec((<f32>ray + 0.5) / 16, <f32>((ray * 7) & 15) / 16, 0);
    if (film.glow) {
      readSurface(surface, hit, origin, directionOf(thread.packet, ray), widthAt(stage.camera, hit.distance));
      write<Vec>(film.rawGlow, pixel, glowLight(stage, surface, dither, rays * 4, thread));
    } else placeSurface(surface, hit, origin, directionOf(thread.packet, ray));
    const openness = film.glow ? <f32>1 : openSky(stage, surface, dither, rays, thread);
    write<Vec>(film.light, pixel, withW(surface.normal, openness));
  }
}

/** Neighbours this many pixel widths apart in distance, for each pixel between them, may still be on one slope. */
const STEEPEST: f32 = 5;

/** Averages each pixel of a row with those round it that lie on the same surface. */
export function blurOpenness(stage: Stage, y: i32, left: i32, right: i32): void {
  const film = stage.film;
  for (let x = left; x < right; x++) {
    const distance = read<f32>(film.distances, y * film.width + x);
    if (distance === FAR) continue;
    const normal = read<Vec>(film.light, y * film.width + x);
    const gap = widthAt(stage.camera, distance) * STEEPEST * 2;
    let total: f32 = 0;
    let totalGlow = zero();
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
        if (film.glow) totalGlow = along(totalGlow, read<Vec>(film.rawGlow, pixel), weight);
        totalWeight += weight;
      }
    }
    write<f32>(film.openness, y * film.width + x, total / totalWeight);
    if (film.glow) write<Vec>(film.glow, y * film.width + x, scale(totalGlow, <f32>1 / totalWeight));
  }
}

/** Gives the thread the openness and glow of a surface seen in a pixel, if the film has them. */
export function recallOpenness(stage: Stage, pixel: i32, distance: f32, thread: Thread): void {
  const film = stage.film;
  const source = film.openness ? pixelShowing(stage, pixel, distance) : -1;
  thread.openness = source < 0 ? -1 : read<f32>(film.openness, source);
  if (source >= 0 && film.glow) thread.glow = read<Vec>(film.glow, source);
}

/** The pixel, or a neighbour, whose centre shows the surface at this distance. −1 if none does. */
function pixelShowing(stage: Stage, pixel: i32, distance: f32): i32 {
  const film = stage.film;
  let nearestGap = widthAt(stage.camera, distance) * STEEPEST;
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
