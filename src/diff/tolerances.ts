// How far apart two surfaces may be, and still count as the same.
import { cached } from '../cached.js';
import { type Bounds, diagonalOf } from '../mesh/bounds.js';
import { weld } from '../mesh/weld.js';
import type { Instance } from '../scene/snapshot.js';
import { sagittasOf } from './sagitta.js';
import type { Surface } from './surface.js';

/**
 * Four numbers for each triangle: how far the true surface may reach beyond its outline at each corner (the margins),
 * and how far it may lie from its plane (the depth).
 */
export type Tolerances = Float32Array;

/** As shares of the diagonal: the default on flat faces, and the least that the kernel's float32 can tell. */
const FLAT_TOLERANCE = 1e-4;
const MIN_TOLERANCE = 1e-6;
/** The middle of a triangle on a sphere is a third deeper than its edges, and sagittas are only estimates. */
const SAGITTA_FACTOR = 2;

/** The tolerance on flat faces. By default it also covers the rounding of a float32 file that is far from the origin. */
export function flatTolerance(bounds: Bounds, given?: number): number {
  const diagonal = diagonalOf(bounds);
  const rounding = 2 ** -23 * Math.max(...[...bounds.min, ...bounds.max].map(Math.abs));
  // Two digits read better, and the number that is reported is the one that was used.
  const fallback = Number(Math.max(FLAT_TOLERANCE * diagonal, 2 * rounding).toPrecision(2));
  return Math.max(given ?? fallback, MIN_TOLERANCE * diagonal);
}

export function evenTolerances({ triangles }: Surface, tolerance: number): Tolerances {
  return new Float32Array((4 * triangles.length) / 3).fill(tolerance);
}

/** Adds each triangle's sagitta. `surface` is made of `instances`, and has since been scaled by `scale`. */
export function curvedTolerances(
  surface: Surface,
  instances: readonly Instance[],
  scale: number,
  flat: number,
): Tolerances {
  const depths = new Float32Array(surface.triangles.length / 3);
  const sagittasFor = cached(sagittasOf);
  let triangle = 0;
  for (const { mesh, matrix: m } of instances) {
    const stretch = Math.max(...[0, 4, 8].map((at) => Math.hypot(m[at], m[at + 1], m[at + 2])));
    const factor = SAGITTA_FACTOR * stretch * scale;
    const sagittas = sagittasFor(mesh);
    for (let i = 0; i < sagittas.length; i++) depths[triangle++] = flat + factor * sagittas[i];
  }
  return withMargins(surface, depths);
}

/** A flat face's outline is as coarse as the curved wall that it ends on, so a corner takes the greatest depth there. */
function withMargins({ vertices, triangles }: Surface, depths: Float32Array): Tolerances {
  const { corners, pointCount } = weld(vertices, triangles);
  const deepest = new Float32Array(pointCount);
  for (let corner = 0; corner < corners.length; corner++) {
    const depth = depths[(corner / 3) | 0];
    if (depth > deepest[corners[corner]]) deepest[corners[corner]] = depth;
  }
  const tolerances = new Float32Array(4 * depths.length);
  for (let triangle = 0; triangle < depths.length; triangle++) {
    for (let corner = 0; corner < 3; corner++)
      tolerances[4 * triangle + corner] = deepest[corners[3 * triangle + corner]];
    tolerances[4 * triangle + 3] = depths[triangle];
  }
  return tolerances;
}

export function widestOf(tolerances: Tolerances): number {
  let widest = 0;
  for (let i = 0; i < tolerances.length; i++) if (tolerances[i] > widest) widest = tolerances[i];
  return widest;
}
