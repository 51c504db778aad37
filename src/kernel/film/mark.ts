import { nth, read, write } from '../maths/memory';
import { fraction } from '../maths/scalar';
import { absolute, along, highestLane, lower, scale, splat, sub, upper, Vec, withW, wOf, xOf } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { triangleOf } from '../trace/hit';
import { faceOf, instanceOf, PACKET_SIZE } from '../trace/packet';
import { materialOf } from '../world';
import { aimGrid, isPlain, shoot } from './camera';
import { Film } from './film';

// The second pass finds the pixels that need more samples: those unlike a neighbour, and those that hold something
// too thin for their centres to have met.

export enum Mark {
  Smooth,
  /** A few samples will do. */
  Mild,
  Edge,
}

/** How far a pixel may differ from its neighbour, with 1 the whole range of brightness, times √samples. */
const CONTRAST: f32 = 0.16;
const MOST_PROBES = 8;
/** Within a pixel, a jump in distance of this many pixel widths is a gap between surfaces and not a slope. */
const GAP: f32 = 6;

/** About what the eye sees of a pixel: over the background, clipped and with a gamma of 2. */
function appearance(stage: Stage, pixel: i32): Vec {
  const light = read<Vec>(stage.film.light, pixel);
  const color = along(scale(light, stage.film.exposure), stage.background, <f32>1 - wOf(light));
  return withW(f32x4.sqrt(lower(splat(1), absolute(color))), wOf(light));
}

/** Marks a tile's pixels by how much each differs from its four neighbours. */
export function markContrast(stage: Stage, left: i32, top: i32, right: i32, bottom: i32, thread: Thread): void {
  const film = stage.film;
  const looks = thread.appearances;
  const stride = right - left + 2;
  for (let y = top - 1, at = 0; y <= bottom; y++) {
    const row = min(max(y, 0), film.height - 1) * film.width;
    for (let x = left - 1; x <= right; x++, at++)
      write<Vec>(looks, at, appearance(stage, row + min(max(x, 0), film.width - 1)));
  }
  // Through a lens, any pixel may be blurred.
  const threshold = stage.camera.lensRadius > 0 ? <f32>-1 : CONTRAST / sqrt<f32>(<f32>stage.samples);
  for (let y = top; y < bottom; y++) {
    for (let x = left, at = (y - top + 1) * stride + 1; x < right; x++, at++) {
      const here = read<Vec>(looks, at);
      const across = upper(
        absolute(sub(read<Vec>(looks, at - 1), here)),
        absolute(sub(read<Vec>(looks, at + 1), here)),
      );
      const down = upper(
        absolute(sub(read<Vec>(looks, at - stride), here)),
        absolute(sub(read<Vec>(looks, at + stride), here)),
      );
      const contrast = xOf(highestLane(upper(across, down)));
      write<u8>(film.marks, y * film.width + x, <u8>(i32(contrast > threshold) + i32(contrast > threshold * 3)));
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
export function markThinFeatures(stage: Stage, left: i32, top: i32, thread: Thread): void {
  if (isAllEdges(stage.film, left, top) || isPlain(stage, left, top, 4, thread)) return;
  const film = stage.film;
  const camera = stage.camera;
  // With the centre, which has been seen, the probes make an even lattice.
  const probes = min(max((stage.samples >> 2) * 2, 2), MOST_PROBES);
  for (let probe = 0; probe < probes; probe++) {
    const shift = <f32>(probe + 1) / <f32>(probes + 1);
    aimGrid(thread.batch, <f32>left + fraction(shift + 0.5), <f32>top + fraction(shift * 2 + 0.5), 1);
    shoot(stage, PACKET_SIZE, thread);
    for (let row = 0; row < min(4, film.height - top); row++) {
      const quad = nth(thread.packet, row);
      const first = nth(thread.firstProbes, row);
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
        if ((certain >> column) & 1 || isOtherMaterial(row * 4 + column, thread)) {
          write<u8>(film.marks, (top + row) * film.width + left + column, <u8>Mark.Edge);
        }
      }
    }
  }
}

/** For a probe that met the same instance as the pixel's first. */
function isOtherMaterial(ray: i32, thread: Thread): bool {
  const instance = instanceOf(thread.packet, ray);
  if (instance.geometry.partCount === 1) return false;
  return (
    materialOf(instance, triangleOf(faceOf(thread.packet, ray))) !==
    materialOf(instance, triangleOf(faceOf(thread.firstProbes, ray)))
  );
}
