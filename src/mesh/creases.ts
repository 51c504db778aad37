import { toRadians } from '../maths/vector.js';
import type { Bounds } from './bounds.js';
import { diagonalOf } from './bounds.js';
import { triangleNormals } from './facet.js';
import { findTwins, triangleOf } from './half-edges.js';
import { coplanarCosine, PlanarFaces, squaredEdgeLength } from './planar-faces.js';
import { findSet } from './union-find.js';
import type { Welded } from './weld.js';

/** What smoothing must respect, beyond the crease angle. */
export interface Creases {
  /** For each half-edge. */
  isSharp: Uint8Array;
  /** For each triangle: whether it keeps its own normal, and what it counts for in place of its area. */
  isFlat: Uint8Array;
  weights?: Float64Array;
}

/** Triangles are smooth with others of their group. Group 0 is flat. */
export function creasesOfGroups({ vertices, triangles, corners, pointCount }: Welded, groups: Uint32Array): Creases {
  const twins = findTwins(corners, pointCount, triangleNormals(vertices, triangles));
  const isSharp = new Uint8Array(twins.length);
  for (let edge = 0; edge < twins.length; edge++)
    isSharp[edge] = Number(twins[edge] >= 0 && groups[triangleOf(edge)] !== groups[triangleOf(twins[edge])]);
  return { isSharp, isFlat: new Uint8Array(groups.map((group) => Number(group === 0))) };
}

// No one angle tells a design from a tessellation: a 19° ridge is meant, and a scan's 35° bumps aren't. What does tell
// is how far the implied curve would lie from the faces, and whether the bending goes on beyond the edge.

/** In degrees. No edge that bends more is ever smoothed. */
export const maxSmoothAngle = 40;
export const smoothCosine = Math.cos(toRadians(maxSmoothAngle + 0.01));
/** A prism with fewer than twelve sides is meant as one, however small. */
const prismCosine = Math.cos(toRadians(32));
/** So is a bend of more than this along edges that are cut far finer than the faces beside them are wide. */
const ridgeCosine = Math.cos(toRadians(20));
/** Below this, a bend needs no more evidence to be smoothed. */
const slightCosine = Math.cos(toRadians(1.5));
/** As shares of the mesh's diagonal: the edge too short for wrong shading to show, and a tessellator's largest sagitta. */
const shortEdge = 0.025;
const coarseSagitta = 0.004;
/** A face with this many times a neighbour's area is a plane beside a curve, not a step of it. */
const broad = 2.5;
/** More borders than this aren't searched for the next step of a curve. */
const maxBorders = 16;

/** Whether a mesh whose diagonal is `size` has only short edges, as a scan does. */
export function isFine(vertices: Float64Array, triangles: Uint32Array, size: number): boolean {
  let edge = 0;
  while (edge < triangles.length && squaredEdgeLength(vertices, triangles, edge) <= (shortEdge * size) ** 2) edge++;
  return edge === triangles.length;
}

/** Tells a mesh's deliberate edges and planes from the steps of its curves. Gives nothing for a mesh as fine as a scan. */
export function findCreases(welded: Welded, bounds: Bounds): Creases | undefined {
  const { vertices, triangles } = welded;
  const size = diagonalOf(bounds);
  if (isFine(vertices, triangles, size)) return undefined;

  const faces = new PlanarFaces(welded);
  const isSmooth = judgeBorders(faces, size);
  const isSharp = new Uint8Array(triangles.length);
  for (let edge = 0; edge < triangles.length; edge++)
    isSharp[edge] = Number(faces.borderOf[edge] >= 0 && !isSmooth[faces.borderOf[edge]]);
  const isPlane = findPlanes(faces, isSmooth, size);
  const isFlat = new Uint8Array(triangles.length / 3);
  const weights = new Float64Array(isFlat.length);
  for (let triangle = 0; triangle < isFlat.length; triangle++) {
    const face = faces.faceOf[triangle];
    isFlat[triangle] = isPlane[face];
    // A curve that runs into a plane takes the plane's normal there.
    weights[triangle] = faces.areas[face] * (isPlane[face] ? 1e3 : 1);
  }
  return { isSharp, isFlat, weights };
}

/** Whether each border is a step of a curve. A patch that is mostly coarse is faceted throughout, as low-poly art is. */
function judgeBorders(faces: PlanarFaces, size: number): Uint8Array {
  const { count, borderStarts, neighbours, areas, longestEdges } = faces;
  const isSmooth = new Uint8Array(borderStarts[count]);
  const patches = new Uint32Array(count).map((_, face) => face);
  /** The area beside coarse borders, less a third of that beside fine ones. */
  const votes = new Float64Array(count);
  for (let face = 0; face < count; face++) {
    for (let border = borderStarts[face]; border < borderStarts[face + 1]; border++) {
      const other = neighbours[border];
      const cosine = faces.cosineBetween(face, other);
      if (cosine < smoothCosine) continue;
      const isFaceSmaller = areas[face] < areas[other] || (areas[face] === areas[other] && face < other);
      const small = isFaceSmaller ? face : other;
      const large = isFaceSmaller ? other : face;
      const isPlainlyFine =
        cosine > slightCosine || Math.max(longestEdges[face], longestEdges[other]) <= shortEdge * size;
      if (!isPlainlyFine && isDesigned(faces, small, large, cosine)) continue;
      const width = (areas[small] * (faces.isPolygon(small) ? 1 : 2)) / faces.borderLengths[border];
      if (!isPlainlyFine && cosine < ridgeCosine && width > 3 * faces.borderLengths[border]) continue;
      const sagitta = isPlainlyFine ? 0 : (width * Math.acos(cosine)) / 8 / size;
      isSmooth[border] = Number(sagitta < 2 * coarseSagitta);
      votes[face] += sagitta > coarseSagitta ? areas[small] : -areas[small] / 3;
      patches[findSet(patches, face)] = findSet(patches, other);
    }
  }
  const totals = new Float64Array(count);
  for (let face = 0; face < count; face++) totals[findSet(patches, face)] += votes[face];
  for (let face = 0; face < count; face++)
    if (totals[findSet(patches, face)] > 0) isSmooth.fill(0, borderStarts[face], borderStarts[face + 1]);
  return isSmooth;
}

/** Whether a gentle bend is a prism's edge, a chamfer or a lone ridge. Only polygons give such evidence. */
function isDesigned(faces: PlanarFaces, small: number, large: number, cosine: number): boolean {
  if (!faces.isPolygon(large)) return false;
  if (faces.isPolygon(small) && cosine < prismCosine) return true;
  const largestStep = faces.areas[small] * broad * 2;
  if (bendsOn(faces, large, small, largestStep)) return false;
  return faces.areas[large] > largestStep || !bendsOn(faces, small, large, largestStep);
}

/** Whether the surface, which turned from `before` to `face`, turns the same way again just beyond, on a face no larger than `largestStep`. */
function bendsOn(faces: PlanarFaces, before: number, face: number, largestStep: number, via = face): boolean {
  const { borderStarts, neighbours } = faces;
  const turn = 1 - faces.cosineBetween(before, face);
  const end = Math.min(borderStarts[via + 1], borderStarts[via] + maxBorders);
  for (let border = borderStarts[via]; border < end; border++) {
    const next = neighbours[border];
    if (next === before || next === face || faces.cosineBetween(via, next) < smoothCosine) continue;
    if (faces.areas[next] > largestStep) continue;
    // (next − face) · (face − before), of unit normals, beside |face − before|², which is twice `turn`.
    const onward = faces.cosineBetween(next, face) - faces.cosineBetween(next, before) - turn;
    if (onward > 0.4 * turn) return true;
    // A twisted quad is two triangles, so the next step may be one further on.
    if (via === face && !faces.isPolygon(next) && bendsOn(faces, before, face, largestStep, next)) return true;
  }
  return false;
}

/** The faces that are far broader than every curve that runs into them. */
function findPlanes(faces: PlanarFaces, isSmooth: Uint8Array, size: number): Uint8Array {
  const { count, borderStarts, neighbours, areas } = faces;
  const isPlane = new Uint8Array(count);
  for (let face = 0; face < count; face++) {
    if (faces.longestEdges[face] <= shortEdge * size) continue;
    const largestStep = areas[face] / (faces.isPolygon(face) ? broad : broad * 4);
    isPlane[face] = 1;
    for (let border = borderStarts[face]; border < borderStarts[face + 1]; border++) {
      const other = neighbours[border];
      if (isSmooth[border] && areas[other] > largestStep && faces.cosineBetween(face, other) < coplanarCosine)
        isPlane[face] = 0;
    }
  }
  return isPlane;
}
