import { toRadians } from '../maths/vector.js';
import type { Bounds } from './bounds.js';
import { type Creases, creasesOfGroups, findCreases, maxSmoothAngle } from './creases.js';
import { Facet } from './facet.js';
import { triangleOf } from './half-edges.js';
import { findSet } from './union-find.js';
import { dotAt, normalizeVectors } from './vectors.js';
import type { Welded } from './weld.js';

/** Unit normals, and three indices into them for each triangle. */
export interface Normals {
  vectors: Float64Array;
  indices: Uint32Array;
}

/** Which edges stay sharp: those past an angle in degrees, those that look designed, or those between smoothing groups. */
export type Smoothing = number | 'auto' | Uint32Array;

/** Lets a crease of exactly the given angle fall on the same side however the mesh is turned or was rounded. */
const angleSlack = 0.01;

/**
 * Shares normals between triangles that meet at a point, except across creases.
 *
 * A triangle counts by its angle at the point, so that it doesn't matter how a face was cut up, and by its area, so
 * that a machined part's broad faces stay flat beside its narrow fillets. The time is linear in the triangles.
 */
export function smoothNormals(welded: Welded, smoothing: Smoothing, measure: () => Bounds): Normals {
  const { vertices, triangles, corners, pointCount } = welded;
  let creases: Creases | undefined;
  if (smoothing === 'auto') creases = findCreases(welded, measure());
  else if (typeof smoothing !== 'number') creases = creasesOfGroups(welded, smoothing);
  const creaseAngle = typeof smoothing === 'number' ? smoothing : smoothing === 'auto' ? maxSmoothAngle : 180;

  const facet = new Facet(vertices, triangles);
  const shared = { vectors: new Float64Array(3 * pointCount), indices: corners };
  const angle = toRadians(Math.min(creaseAngle + angleSlack, 180));
  const isBent = creases ? new Uint8Array(pointCount).fill(1) : shareNormals(facet, shared, Math.cos(angle / 2));
  const fans = gatherFans(corners, isBent);
  return fans.corners.length === 0 ? shared : splitFans(facet, shared, fans, Math.cos(angle), creases);
}

function addShare(sums: Float64Array, index: number, facet: Facet, corner: number, area: number): void {
  const weight = area * facet.angle(corner);
  sums[3 * index] += weight * facet.x;
  sums[3 * index + 1] += weight * facet.y;
  sums[3 * index + 2] += weight * facet.z;
}

/** The corners that meet at point p are `corners[starts[p]]` up to `corners[starts[p + 1]]`. */
interface Fans {
  starts: Uint32Array;
  corners: Uint32Array;
  largest: number;
}

/** Gives each point its mean normal, and marks those that may have a crease. There is none if all lie near the mean. */
function shareNormals(facet: Facet, { vectors, indices }: Normals, minCosine: number): Uint8Array {
  for (let first = 0; first < indices.length; first += 3) {
    facet.measure(first);
    for (let corner = 0; corner < 3; corner++) addShare(vectors, indices[first + corner], facet, corner, facet.area);
  }
  normalizeVectors(vectors);

  const isBent = new Uint8Array(vectors.length / 3);
  for (let first = 0; first < indices.length; first += 3) {
    facet.measure(first);
    if (facet.area === 0) continue;
    for (let i = first; i < first + 3; i++) {
      const at = 3 * indices[i];
      if (facet.x * vectors[at] + facet.y * vectors[at + 1] + facet.z * vectors[at + 2] < minCosine) {
        isBent[indices[i]] = 1;
      }
    }
  }
  return isBent;
}

function gatherFans(indices: Uint32Array, isBent: Uint8Array): Fans {
  const pointCount = isBent.length;
  const starts = new Uint32Array(pointCount + 1);
  for (let i = 0; i < indices.length; i++) starts[indices[i]] += isBent[indices[i]];
  let largest = 0;
  for (let point = 0; point < pointCount; point++) largest = Math.max(largest, starts[point]);
  for (let point = 1; point <= pointCount; point++) starts[point] += starts[point - 1];
  const corners = new Uint32Array(starts[pointCount]);
  for (let i = indices.length - 1; i >= 0; i--) if (isBent[indices[i]]) corners[--starts[indices[i]]] = i;
  return { starts, corners, largest };
}

/** Gives each fan one normal for each patch of triangles that its creases part. */
function splitFans(facet: Facet, shared: Normals, fans: Fans, minCosine: number, creases?: Creases): Normals {
  const points = shared.indices;
  const pointCount = shared.vectors.length / 3;
  const indices = points.slice();
  // Room for the worst case. Pages that are never written take no memory.
  const vectors = new Float64Array(shared.vectors.length + 3 * fans.corners.length);
  vectors.set(shared.vectors);
  let normalCount = pointCount;

  // These are indexed by a corner's place in its fan.
  const faces = new Float64Array(3 * fans.largest);
  const shares = new Float64Array(3 * fans.largest);
  const parents = new Uint32Array(fans.largest);
  const patchNormals = new Int32Array(fans.largest);
  /** For each point, one more than the number of the last edge to it. Place p of `fans.corners` has edges 2p and 2p + 1. */
  const lastEdgeTo = new Uint32Array(pointCount);
  /** For a corner's two edges, the same as it was before: back-to-back copies put four triangles on an edge. */
  const earlierEdges = new Uint32Array(2 * fans.largest);

  for (let point = 0; point < pointCount; point++) {
    const start = fans.starts[point];
    const size = fans.starts[point + 1] - start;

    for (let place = 0; place < size; place++) {
      const corner = fans.corners[start + place] % 3;
      const first = fans.corners[start + place] - corner;
      facet.measure(first);
      faces[3 * place] = facet.x;
      faces[3 * place + 1] = facet.y;
      faces[3 * place + 2] = facet.z;
      shares[3 * place] = shares[3 * place + 1] = shares[3 * place + 2] = 0;
      addShare(shares, place, facet, corner, creases?.weights ? creases.weights[first / 3] : facet.area);
      parents[place] = place;
      patchNormals[place] = -1;
      if (facet.area === 0) continue;

      for (let step = 1; step < 3; step++) {
        const end = points[first + ((corner + step) % 3)];
        earlierEdges[2 * place + step - 1] = lastEdgeTo[end];
        let edge = lastEdgeTo[end] - 1 - 2 * start;
        lastEdgeTo[end] = 2 * (start + place) + step;
        if (creases?.isSharp[first + ((corner + 2 * step - 2) % 3)]) continue;
        for (let tries = 0; edge >= 0 && tries < 3; edge = earlierEdges[edge] - 1 - 2 * start, tries++) {
          if (dotAt(faces, place, faces, edge >> 1) >= minCosine) join(parents, shares, place, edge >> 1);
        }
      }
    }

    let isPointFree = true;
    for (let place = 0; place < size; place++) {
      if (dotAt(faces, place, faces, place) === 0) continue;
      const patch = findSet(parents, place);
      const length = Math.sqrt(dotAt(shares, patch, shares, patch));
      // A cone's tip is one patch, but its mean is far from every face: there each keeps its own normal.
      const isFlat = creases?.isFlat[triangleOf(fans.corners[start + place])];
      const fits = !isFlat && length > 0 && dotAt(faces, place, shares, patch) > Math.max(minCosine, 0) * length;
      let normal = fits ? patchNormals[patch] : -1;
      if (normal < 0) {
        normal = isPointFree ? point : normalCount++;
        isPointFree = false;
        for (let axis = 0; axis < 3; axis++) {
          vectors[3 * normal + axis] = fits ? shares[3 * patch + axis] / length : faces[3 * place + axis];
        }
        if (fits) patchNormals[patch] = normal;
      }
      indices[fans.corners[start + place]] = normal;
    }
  }
  return { vectors: vectors.slice(0, 3 * normalCount), indices: normalCount === pointCount ? points : indices };
}

/** Merges the patches of two corners, and adds up their shares. */
function join(parents: Uint32Array, shares: Float64Array, a: number, b: number): void {
  const from = findSet(parents, a);
  const into = findSet(parents, b);
  if (from === into) return;
  parents[from] = into;
  for (let axis = 0; axis < 3; axis++) shares[3 * into + axis] += shares[3 * from + axis];
}
