import { getOrMake, sideTable } from '../../cached.js';
import type { Mesh, Part } from '../../mesh/mesh.js';
import { isInvisible } from '../materials/opacity.js';
import type { Instance } from '../snapshot.js';
import { type Cluster, type Clustering, findClusters } from './clusters.js';
import { type DrawnTriangles, findDrawnTriangles } from './drawn-triangles.js';
import { outlineOf } from './outline.js';

/** Some of a mesh's clusters, as one bit each. */
export type ClusterSet = number;

/** What is drawn of a mesh, as far as framing cares: where it is, and how much area it has there. */
export class Footprint {
  readonly clusters: readonly Cluster[];
  readonly allClusters: ClusterSet;
  private readonly drawn: DrawnTriangles;
  private readonly clusterOf: Clustering['clusterOf'];
  private readonly outlines: Record<ClusterSet, Float64Array> = {};

  constructor(
    private readonly mesh: Mesh,
    visibleParts: readonly Part[],
    readonly hasHiddenParts: boolean,
  ) {
    this.drawn = findDrawnTriangles(mesh, visibleParts);
    ({ clusters: this.clusters, clusterOf: this.clusterOf } = findClusters(mesh, this.drawn));
    this.allClusters = 2 ** this.clusters.length - 1;
  }

  /** The same clusters give the same array. */
  outline(kept: ClusterSet = this.allClusters): Float64Array {
    this.outlines[kept] ??= outlineOf(this.mesh.vertices, this.verticesOf(kept));
    return this.outlines[kept];
  }

  private verticesOf(kept: ClusterSet): Uint8Array {
    const { triangleMask, vertexMask } = this.drawn;
    if (kept === this.allClusters) return vertexMask;
    const { triangleIndices } = this.mesh;
    const mask = new Uint8Array(vertexMask.length);
    for (let triangle = 0; triangle < triangleMask.length; triangle++) {
      if (!triangleMask[triangle] || !((kept >> (this.clusterOf?.[triangle] ?? 0)) & 1)) continue;
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) mask[triangleIndices[corner]] = 1;
    }
    return mask;
  }
}

/** Most meshes have no hidden parts, and a Map for each of thousands would outweigh them. */
const footprints = sideTable<Mesh, { version: number; whole?: Footprint; byHiddenParts?: Map<string, Footprint> }>(
  'footprints',
);

/** Worked out once for each version of a mesh, and each set of its parts that `materials` hide. */
export function footprintOf(mesh: Mesh, materials: Instance['materials'] = []): Footprint {
  let known = footprints.get(mesh);
  if (known?.version !== mesh.version) {
    known = { version: mesh.version, whole: undefined, byHiddenParts: undefined };
    footprints.set(mesh, known);
  }
  const isHidden = materials.map((material, part) => isInvisible(material, mesh, mesh.parts[part]));
  if (!isHidden.includes(true)) {
    known.whole ??= new Footprint(mesh, mesh.parts, false);
    return known.whole;
  }
  const visibleParts = () => mesh.parts.filter((_, part) => !isHidden[part]);
  known.byHiddenParts ??= new Map();
  return getOrMake(known.byHiddenParts, isHidden.map(Number).join(''), () => new Footprint(mesh, visibleParts(), true));
}
