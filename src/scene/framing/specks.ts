import type { Steps } from '../../slices.js';
import type { Cluster } from './clusters.js';
import { maxStretch, placedArea } from './stretch.js';

/** Specks have at most this share of all the area. */
const MAX_SHARE = 1e-3;
/** They are this many times as far from the middle as all the rest reaches, with nothing in between. */
const MIN_REMOTENESS = 3;
/** And together they are no wider than this share of their distance, so a frame that held them would show a dot. */
const MAX_ANGLE = 0.01;

const SHELLS_PER_OCTAVE = 4;
const SHELLS = 64;
/** Each round brings the farthest speck that is left about a thousand times nearer. */
const MAX_ROUNDS = 8;

/** Clusters as they are placed in the scene, each as a sphere with an area. */
export class PlacedClusters {
  /** 0 for one that isn't drawn, and for a speck once `dropSpecks` has found it. */
  readonly areas: Float64Array;
  private readonly centers: Float64Array;
  private readonly radii: Float64Array;
  private count = 0;

  constructor(capacity: number) {
    this.areas = new Float64Array(capacity);
    this.centers = new Float64Array(3 * capacity);
    this.radii = new Float64Array(capacity);
  }

  add(cluster: Cluster, m: Readonly<Float64Array>): void {
    const { center } = cluster;
    for (let axis = 0; axis < 3; axis++) {
      this.centers[3 * this.count + axis] =
        m[axis] * center[0] + m[4 + axis] * center[1] + m[8 + axis] * center[2] + m[12 + axis];
    }
    this.radii[this.count] = cluster.radius * maxStretch(m);
    this.areas[this.count++] = placedArea(cluster, m);
  }

  /** The farthest specks drag the centroid their way, and may hide nearer ones until they are gone. */
  *dropSpecks(): Steps<void> {
    for (let round = 0; this.count > 1 && round < MAX_ROUNDS; round++) {
      yield;
      const { distances, total, reach } = this.measureFromCentroid();
      yield;
      const limit = this.findGap(distances, total, reach);
      yield;
      if (limit === undefined) return;
      for (let i = 0; i < this.count; i++) if (distances[i] - this.radii[i] >= limit) this.areas[i] = 0;
    }
  }

  private measureFromCentroid() {
    const { areas, centers, radii, count } = this;
    let [total, x, y, z, reach] = [0, 0, 0, 0, 0];
    for (let i = 0; i < count; i++) {
      total += areas[i];
      x += areas[i] * centers[3 * i];
      y += areas[i] * centers[3 * i + 1];
      z += areas[i] * centers[3 * i + 2];
    }
    [x, y, z] = [x / total, y / total, z / total];
    const distances = new Float64Array(count);
    for (let i = 0; i < count; i++) {
      if (areas[i] === 0) continue;
      distances[i] = Math.sqrt(
        (centers[3 * i] - x) ** 2 + (centers[3 * i + 1] - y) ** 2 + (centers[3 * i + 2] - z) ** 2,
      );
      reach = Math.max(reach, distances[i] + radii[i]);
    }
    return { distances, total, reach };
  }

  /** The distance at which specks start, if there are any. Logarithmic shells take the place of a sort. */
  private findGap(distances: Float64Array, total: number, reach: number): number | undefined {
    const shells = Array.from({ length: SHELLS }, () => ({ area: 0, near: Infinity, far: 0 }));
    for (let i = 0; i < this.count; i++) {
      if (this.areas[i] === 0) continue;
      const near = Math.max(0, distances[i] - this.radii[i]);
      const depth = Math.min(SHELLS - 1, Math.floor(SHELLS_PER_OCTAVE * Math.log2(reach / near)));
      const shell = shells[SHELLS - 1 - depth] ?? shells[0];
      shell.area += this.areas[i];
      shell.near = Math.min(shell.near, near);
      shell.far = Math.max(shell.far, distances[i] + this.radii[i]);
    }
    let innerReach = 0;
    for (const [index, { area, near, far }] of shells.entries()) {
      if (area > 0 && innerReach > 0 && near >= MIN_REMOTENESS * innerReach) {
        const beyond = shells.slice(index).reduce((sum, shell) => sum + shell.area, 0);
        if (beyond <= Math.min(MAX_SHARE * total, (MAX_ANGLE * near) ** 2)) return near;
      }
      innerReach = Math.max(innerReach, far);
    }
    return undefined;
  }
}
