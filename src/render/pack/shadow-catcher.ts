import { axes, cross, dot, minus, times, unit } from '../../maths/vector.js';
import type { Snapshot } from '../../scene/snapshot.js';
import * as kernel from '../generated/layout.js';
import { type Packing, toKernelPoint } from './packing.js';

/** How far the subject shades the ground, and how far under it the ground lies, as shares of its radius. */
const RADIUS = 0.7;
const GAP = 0.002;
/** Covers rounding at the box round the objects, in the kernel's units. */
const MARGIN = 1e-5;

/** Lays a grid on the ground, under the subject and wide enough for all of its shadow. */
export function packShadowCatcher(
  { arena, space }: Packing,
  { ground, subject, settings }: Omit<Snapshot, 'instances'>,
): kernel.ShadowCatcher | undefined {
  if (!ground) return undefined;
  const { normal } = ground;
  const cells = Math.round(Math.min(Math.max(Math.min(settings.width, settings.height) * 0.55, 48), 1024));
  const half = subject.radius * (1 + RADIUS);
  const across = unit(cross(normal, Math.abs(normal[0]) < 0.9 ? axes.x : axes.y));
  const down = cross(normal, across);
  const drop = dot(minus(subject.center, ground.point), normal) + subject.radius * GAP;
  const corner = [0, 1, 2].map(
    (axis) => subject.center[axis] - normal[axis] * drop - (across[axis] + down[axis]) * half,
  );
  const { min, max } = space.bounds;
  const step = (half * 2 * space.scale) / cells;
  return arena.create(kernel.ShadowCatcher, {
    corner: toKernelPoint(space, corner),
    min: toKernelPoint(space, min).map((value) => value - MARGIN),
    max: toKernelPoint(space, max).map((value) => value + MARGIN),
    normal,
    across: times(across, step),
    down: times(down, step),
    cells,
    radius: subject.radius * RADIUS * space.scale,
    raw: arena.allocate(cells * cells * 4),
    blurred: arena.allocate(cells * cells * 4),
  });
}
