import { vec3 } from 'gl-matrix';
import type { Snapshot } from '../../scene/snapshot.js';
import * as kernel from '../generated/layout.js';
import { type Packing, times, toKernelPoint } from './packing.js';

/** How far the subject shades the ground, and how far under it the ground lies, as shares of its radius. */
const REACH = 0.7;
const GAP = 0.002;

/** Lays a grid on the ground, under the subject and wide enough for all of its shadow. */
export function packGround(
  { arena, space }: Packing,
  { ground, subject, settings }: Omit<Snapshot, 'instances'>,
): kernel.Ground | undefined {
  if (!ground) return undefined;
  const { normal } = ground;
  const cells = Math.round(Math.min(Math.max(Math.min(settings.width, settings.height) * 0.55, 48), 1024));
  const half = subject.radius * (1 + REACH);
  const across = vec3.normalize(
    [0, 0, 0],
    vec3.cross([0, 0, 0], normal, Math.abs(normal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]),
  ) as number[];
  const down = vec3.cross([0, 0, 0], normal, across) as number[];
  const drop = vec3.dot(vec3.subtract([0, 0, 0], subject.center, ground.point), normal) + subject.radius * GAP;
  const corner = [0, 1, 2].map(
    (axis) => subject.center[axis] - normal[axis] * drop - (across[axis] + down[axis]) * half,
  );
  const step = (half * 2 * space.scale) / cells;
  return arena.create(kernel.Ground, {
    corner: toKernelPoint(space, corner),
    normal,
    across: times(across, step),
    down: times(down, step),
    cells,
    reach: subject.radius * REACH * space.scale,
    rough: arena.allocate(cells * cells * 4),
    smooth: arena.allocate(cells * cells * 4),
  });
}
