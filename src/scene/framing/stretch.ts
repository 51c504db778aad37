// What a matrix does to areas and lengths, with nothing allocated, since each placed mesh is asked.
import type { Cluster } from './clusters.js';

/** What has less area than this share of its radius squared has been scaled to a line, but for rounding. */
const COLLAPSED = 1e-12;

/** A cluster's area under a matrix: exact for faces that are square to the axes, and otherwise up to √3 too much. */
export function placedArea({ projectedAreas, radius }: Cluster, m: Readonly<Float64Array>): number {
  const area =
    projectedAreas[0] * spannedArea(m, 4, 8) +
    projectedAreas[1] * spannedArea(m, 8, 0) +
    projectedAreas[2] * spannedArea(m, 0, 4);
  return area > COLLAPSED * (radius * maxStretch(m)) ** 2 ? area : 0;
}

/** Whether a matrix takes everything to a line or a point. */
export function collapses(m: Readonly<Float64Array>): boolean {
  return spannedArea(m, 4, 8) + spannedArea(m, 8, 0) + spannedArea(m, 0, 4) <= COLLAPSED * maxStretch(m) ** 2;
}

/** Of the parallelogram between the columns that start at `a` and `b`. */
function spannedArea(m: Readonly<Float64Array>, a: number, b: number): number {
  const x = m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1];
  const y = m[a + 2] * m[b] - m[a] * m[b + 2];
  const z = m[a] * m[b + 1] - m[a + 1] * m[b];
  return Math.sqrt(x * x + y * y + z * z);
}

/** An upper bound, by Gershgorin's theorem on the columns' dot products. It is exact unless there is shear. */
export function maxStretch(m: Readonly<Float64Array>): number {
  const xy = Math.abs(columnDot(m, 0, 4));
  const yz = Math.abs(columnDot(m, 4, 8));
  const zx = Math.abs(columnDot(m, 8, 0));
  return Math.sqrt(Math.max(columnDot(m, 0, 0) + xy + zx, columnDot(m, 4, 4) + xy + yz, columnDot(m, 8, 8) + yz + zx));
}

const columnDot = (m: Readonly<Float64Array>, a: number, b: number) =>
  m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
