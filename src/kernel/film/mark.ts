import { nth, read, write } from '../maths/memory';
import {
  absolute,
  along,
  highestLane,
  lower,
  scale,
  splat,
  sub,
  upper,
  Vec,
  withW,
  wOf,
  xOf,
  yOf,
} from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { triangleOf } from '../trace/hit';
import { allHaveHit, faceOf, instanceOf, PACKET_SIZE } from '../trace/packet';
import { materialOf } from '../world';
import { aimGrid, isPinhole, shoot } from './camera';
import { offsetInPixel } from './refine';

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

/** Marks a row of pixels by how much each differs from its four neighbours. */
export function markContrast(stage: Stage, y: i32, left: i32, right: i32): void {
  const film = stage.film;
  const threshold = CONTRAST / sqrt<f32>(<f32>stage.samples);
  const row = y * film.width;
  const above = max(y - 1, 0) * film.width;
  const below = min(y + 1, film.height - 1) * film.width;
  let before = appearance(stage, row + max(left - 1, 0));
  let here = appearance(stage, row + left);
  for (let x = left; x < right; x++) {
    const after = appearance(stage, row + min(x + 1, film.width - 1));
    const across = upper(absolute(sub(before, here)), absolute(sub(after, here)));
    const down = upper(
      absolute(sub(appearance(stage, above + x), here)),
      absolute(sub(appearance(stage, below + x), here)),
    );
    const contrast = xOf(highestLane(upper(across, down)));
    // Through a lens, any pixel may be blurred.
    const mark = stage.camera.lensRadius > 0 ? Mark.Edge : i32(contrast > threshold) + i32(contrast > threshold * 3);
    write<u8>(film.marks, row + x, <u8>mark);
    before = here;
    here = after;
  }
}

/** Whether a square of the film shows nothing at all, or nothing but one triangle. */
export function isPlain(stage: Stage, left: i32, top: i32, size: i32, thread: Thread): bool {
  if (!isPinhole(stage.camera)) return false;
  aimGrid(thread.batch, <f32>left, <f32>top, <f32>size / 3);
  const triangles = shoot(stage, PACKET_SIZE, thread);
  return triangles === 0 || (triangles === 1 && allHaveHit(thread.packet));
}

/** Marks the pixels of a 4×4 block whose samples would land on different surfaces. Rays that aren't shaded are cheap. */
export function markThinFeatures(stage: Stage, left: i32, top: i32, thread: Thread): void {
  if (stage.camera.lensRadius > 0 || isPlain(stage, left, top, 4, thread)) return;
  const film = stage.film;
  const camera = stage.camera;
  const probes = min(stage.samples, MOST_PROBES);
  for (let probe = 0; probe < probes; probe++) {
    const offset = offsetInPixel(probe, probes);
    aimGrid(thread.batch, <f32>left + xOf(offset), <f32>top + yOf(offset), 1);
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
