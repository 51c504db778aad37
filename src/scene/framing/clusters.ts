// Cuts a mesh into clusters of triangles that lie well apart, so that a stray one can be told from the rest.
import { type Bounds, diagonalOf, middleOf } from '../../mesh/bounds.js';
import { Facet } from '../../mesh/facet.js';
import type { Mesh } from '../../mesh/mesh.js';
import type { Vector } from '../snapshot.js';
import type { DrawnTriangles } from './drawn-triangles.js';

export interface Cluster extends Pick<DrawnTriangles, 'count' | 'projectedAreas'> {
  /** A sphere round it. */
  center: Vector;
  radius: number;
}

export interface Clustering {
  clusters: Cluster[];
  /** Each drawn triangle's cluster, if there are several. */
  clusterOf?: Uint16Array;
}

/** Keeps the work for each placed copy of a mesh bounded. The last cluster takes all that is left. */
const MAX_CLUSTERS = 16;
/** Bins are told apart up to this many half octaves of distance either way from 1. */
const MAX_SHELL = 200;

export function findClusters(mesh: Mesh, drawn: DrawnTriangles): Clustering {
  if (drawn.count === 0) return { clusters: [] };
  if (drawn.count === 1 || isCompact(mesh.bounds, drawn)) return { clusters: [toCluster(mesh.bounds, drawn)] };

  const { bins, binOf } = binTriangles(mesh, drawn);
  const merged: Bin[] = [];
  const clusterOfBin = new Uint16Array(bins.length);
  for (const bin of bins.toSorted((a, b) => a.key - b.key)) {
    let index = merged.findIndex((cluster) => cluster.isNear(bin));
    if (index < 0) index = Math.min(merged.length, MAX_CLUSTERS - 1);
    if (merged[index]) merged[index].absorb(bin);
    else merged.push(bin);
    clusterOfBin[bin.index] = index;
  }
  const clusters = merged.map((bin) => toCluster(bin, bin));
  return { clusters, clusterOf: clusters.length > 1 ? binOf.map((bin) => clusterOfBin[bin]) : undefined };
}

/** Most meshes fill their box: no corner is many standard deviations from the centroid, and they are no mere dust. */
function isCompact({ min, max }: Bounds, { centroid, variance, projectedAreas: [x, y, z] }: DrawnTriangles): boolean {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) squared += Math.max(max[axis] - centroid[axis], centroid[axis] - min[axis]) ** 2;
  return squared < 16 * variance && x + y + z > 0.01 * squared;
}

function toCluster(box: Bounds, { count, projectedAreas }: Pick<Cluster, 'count' | 'projectedAreas'>): Cluster {
  return { center: middleOf(box), radius: diagonalOf(box) / 2, count, projectedAreas };
}

class Bin {
  readonly min: [number, number, number] = [Infinity, Infinity, Infinity];
  readonly max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  readonly projectedAreas: [number, number, number] = [0, 0, 0];
  count = 0;

  constructor(
    readonly key: number,
    readonly index: number,
  ) {}

  /** Whether the gap between the two boxes is small beside this one. */
  isNear(other: Bin): boolean {
    const margin = diagonalOf(this) / 4;
    return this.min.every((min, axis) => Math.max(min - other.max[axis], other.min[axis] - this.max[axis]) <= margin);
  }

  absorb(other: Bin): void {
    this.count += other.count;
    for (let axis = 0; axis < 3; axis++) {
      this.min[axis] = Math.min(this.min[axis], other.min[axis]);
      this.max[axis] = Math.max(this.max[axis], other.max[axis]);
      this.projectedAreas[axis] += other.projectedAreas[axis];
    }
  }
}

/** Bins by direction, and by the logarithm of distance from a point of the bulk, which serves at any scale. */
function binTriangles(mesh: Mesh, drawn: DrawnTriangles): { bins: Bin[]; binOf: Uint16Array } {
  const { vertices, triangleIndices } = mesh;
  const { triangleMask } = drawn;
  const facet = new Facet(vertices, triangleIndices);
  const origin = 3 * triangleIndices[3 * typicalTriangle(facet, drawn)];
  const bins = new Map<number, Bin>();
  const binOf = new Uint16Array(triangleMask.length);
  for (let triangle = 0; triangle < triangleMask.length; triangle++) {
    if (!triangleMask[triangle]) continue;
    const a = 3 * triangleIndices[3 * triangle];
    const key = binKey(
      vertices[a] - vertices[origin],
      vertices[a + 1] - vertices[origin + 1],
      vertices[a + 2] - vertices[origin + 2],
    );
    let bin = bins.get(key);
    if (!bin) {
      bin = new Bin(key, bins.size);
      bins.set(key, bin);
    }
    binOf[triangle] = bin.index;
    bin.count++;
    const { min, max, projectedAreas } = bin;
    facet.measure(3 * triangle);
    projectedAreas[0] += facet.area * Math.abs(facet.x);
    projectedAreas[1] += facet.area * Math.abs(facet.y);
    projectedAreas[2] += facet.area * Math.abs(facet.z);
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      for (let axis = 0; axis < 3; axis++) {
        const value = vertices[3 * triangleIndices[corner] + axis];
        if (value < min[axis]) min[axis] = value;
        if (value > max[axis]) max[axis] = value;
      }
    }
  }
  return { bins: [...bins.values()], binOf };
}

/** The triangle at which the running total of area reaches a tenth: one of a speck's only by rare chance. */
function typicalTriangle(facet: Facet, { triangleMask, projectedAreas: [x, y, z] }: DrawnTriangles): number {
  let left = (x + y + z) / 10;
  for (let triangle = 0; triangle < triangleMask.length; triangle++) {
    if (!triangleMask[triangle]) continue;
    facet.measure(3 * triangle);
    left -= facet.area;
    if (left <= 0) return triangle;
  }
  return triangleMask.indexOf(1);
}

/** Rises with distance. */
function binKey(x: number, y: number, z: number): number {
  const shell = Math.max(-MAX_SHELL, Math.min(MAX_SHELL, Math.floor(Math.log2(x * x + y * y + z * z))));
  return (8 * shell + (x > 0 ? 4 : 0) + (y > 0 ? 2 : 0) + (z > 0 ? 1 : 0)) | 0;
}
