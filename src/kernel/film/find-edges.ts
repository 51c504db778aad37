import { nth, read, write } from '../maths/memory';
import { fraction } from '../maths/scalar';
import { absolute, along, max4, maxLane, min4, scale, splat, sub, Vec, withW, wOf, xOf } from '../maths/vector';
import { triangleOf } from '../surface/hit';
import { materialOf } from '../surface/material';
import { faceOf, instanceOf, PACKET_SIZE } from '../trace/packet';
import { aimGrid, isPlain, shoot } from './camera-rays';
import { Film } from './film';
import { Render } from './render';
import { FilmScratch } from './scratch';

// Adaptive antialiasing, first half: marks the pixels that need more samples: those unlike a neighbour, and those that hold something
// too thin for their centres to have met.

export enum Mark {
  Smooth,
  /** A few samples will do. */
  Mild,
  Edge,
}

/** How far a pixel may differ from its neighbour, with 1 the whole range of brightness, times √samples. */
const CONTRAST: f32 = 0.16;
const MAX_PROBES = 8;
/** Within a pixel, a jump in distance of this many pixel widths is a gap between surfaces and not a slope. */
const GAP: f32 = 6;

/** About what the eye sees of a pixel: over the background, clipped and with a gamma of 2. */
function appearance(render: Render, pixel: i32): Vec {
  const light = read<Vec>(render.film.light, pixel);
  const color = along(scale(light, render.exposure), render.background, <f32>1 - wOf(light));
  return withW(f32x4.sqrt(min4(splat(1), absolute(color))), wOf(light));
}

/** Marks a tile's pixels by how much each differs from its four neighbours. */
export function markContrast(render: Render, left: i32, top: i32, right: i32, bottom: i32, scratch: FilmScratch): void {
  const film = render.film;
  const looks = scratch.appearances;
  const stride = right - left + 2;
  for (let y = top - 1, at = 0; y <= bottom; y++) {
    const row = min(max(y, 0), film.height - 1) * film.width;
    for (let x = left - 1; x <= right; x++, at++)
      write<Vec>(looks, at, appearance(render, row + min(max(x, 0), film.width - 1)));
  }
  // Through a lens, any pixel may be blurred.
  const threshold = render.camera.lensRadius > 0 ? <f32>-1 : CONTRAST / sqrt<f32>(<f32>render.samples);
  for (let y = top; y < bottom; y++) {
    for (let x = left, at = (y - top + 1) * stride + 1; x < right; x++, at++) {
      const here = read<Vec>(looks, at);
      const across = max4(absolute(sub(read<Vec>(looks, at - 1), here)), absolute(sub(read<Vec>(looks, at + 1), here)));
      const down = max4(
        absolute(sub(read<Vec>(looks, at - stride), here)),
        absolute(sub(read<Vec>(looks, at + stride), here)),
      );
      const contrast = xOf(maxLane(max4(across, down)));
      write<u8>(film.marks, y * film.width + x, <u8>(i32(contrast > threshold) + i32(contrast > threshold * 4.5)));
    }
  }
}

function isAllEdges(film: Film, left: i32, top: i32): bool {
  for (let y = top; y < min(top + 4, film.height); y++) {
    for (let x = left; x < min(left + 4, film.width); x++)
      if (<Mark>read<u8>(film.marks, y * film.width + x) !== Mark.Edge) return false;
  }
  return true;
}

/** Marks the pixels of a 4×4 block whose samples would land on different surfaces. Rays that aren't shaded are cheap. */
export function markThinFeatures(render: Render, left: i32, top: i32, scratch: FilmScratch): void {
  if (isAllEdges(render.film, left, top) || isPlain(render, left, top, 4, scratch)) return;
  const film = render.film;
  const camera = render.camera;
  // With the centre, which has been seen, the probes make an even lattice.
  const probes = min(max((render.samples >> 2) * 2, 2), MAX_PROBES);
  for (let probe = 0; probe < probes; probe++) {
    const shift = <f32>(probe + 1) / <f32>(probes + 1);
    aimGrid(scratch.batch, <f32>left + fraction(shift + 0.5), <f32>top + fraction(shift * 2 + 0.5), 1);
    shoot(render, PACKET_SIZE, scratch);
    for (let row = 0; row < min(4, film.height - top); row++) {
      const quad = nth(scratch.packet, row);
      const first = nth(scratch.firstProbes, row);
      if (probe === 0) {
        first.distance = quad.distance;
        first.instance = quad.instance;
        first.face = quad.face;
        continue;
      }
      const gap = scale(along(splat(camera.pixelSize), quad.distance, camera.pixelAngle), GAP);
      const moved = v128.not(i32x4.eq(quad.face, first.face));
      const isApart = v128.and(moved, f32x4.gt(absolute(sub(quad.distance, first.distance)), gap));
      const isOther = v128.or(isApart, i32x4.ne(quad.instance, first.instance));
      const certain = i32x4.bitmask(isOther);
      for (let lanes = certain | i32x4.bitmask(moved); lanes; lanes &= lanes - 1) {
        const column = ctz(lanes);
        if (left + column >= film.width) break;
        if ((certain >> column) & 1 || isOtherMaterial(row * 4 + column, scratch)) {
          write<u8>(film.marks, (top + row) * film.width + left + column, <u8>Mark.Edge);
        }
      }
    }
  }
}

/** For a probe that met the same instance as the pixel's first. */
function isOtherMaterial(ray: i32, scratch: FilmScratch): bool {
  const instance = instanceOf(scratch.packet, ray);
  if (instance.geometry.partCount === 1) return false;
  return (
    materialOf(instance, triangleOf(faceOf(scratch.packet, ray))) !==
    materialOf(instance, triangleOf(faceOf(scratch.firstProbes, ray)))
  );
}
