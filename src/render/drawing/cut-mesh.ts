import { getOrMake } from '../../cached.js';
import type { NormalizedMesh } from '../pack/normalize.js';
import { fillCut, type Plane } from './cap.js';
import { findSolids } from './solids.js';

/** A vertex this near the plane lies in it, so that a face which does is taken away whole, despite rounding. */
const IN_PLANE = 1e-6;

/** A new corner, this share of the way from one of the mesh's corners to another. */
interface Blend {
  from: number;
  to: number;
  share: number;
}

const solids = new WeakMap<NormalizedMesh, Uint8Array>();

/** What is left of a mesh below a plane, with its caps as one more part. Gives the mesh itself if none of it is above. */
export function cutMesh(mesh: NormalizedMesh, plane: Plane): NormalizedMesh {
  const { positions, triangles, partStarts } = mesh;
  const heights = heightsOver(plane, positions);
  if (!triangles.some((vertex) => heights[vertex] > 0)) return mesh;

  /** The corners of the triangles that are left. A negative one is the complement of an index into `blends`. */
  const corners: number[] = [];
  const blends: Blend[] = [];
  const segments: number[] = [];
  const heightOf = (corner: number) => (corner < 0 ? 0 : heights[triangles[corner]]);
  const placeOf = (corner: number) =>
    [0, 1, 2].map((axis) =>
      corner < 0 ? blended(positions, 3, triangles, blends[~corner], axis) : positions[3 * triangles[corner] + axis],
    );

  /** Sutherland and Hodgman's clipping, for a triangle that reaches the plane from below. */
  function clip(first: number): void {
    const polygon: number[] = [];
    for (let step = 0; step < 3; step++) {
      const [here, next] = [first + step, first + ((step + 1) % 3)];
      if (heightOf(here) <= 0) polygon.push(here);
      if (heightOf(here) * heightOf(next) >= 0) continue;
      // Always from below, so that the triangles on both sides of an edge get the very same point.
      const [from, to] = heightOf(here) < 0 ? [here, next] : [next, here];
      polygon.push(~blends.length);
      blends.push({ from, to, share: heightOf(from) / (heightOf(from) - heightOf(to)) });
    }
    for (let last = 2; last < polygon.length; last++) corners.push(polygon[0], polygon[last - 1], polygon[last]);
    if (mesh.isPointCloud || !getOrMake(solids, mesh, findSolids)[first / 3]) return;
    for (const [index, corner] of polygon.entries()) {
      const next = polygon[(index + 1) % polygon.length];
      if (heightOf(corner) === 0 && heightOf(next) === 0) segments.push(...placeOf(corner), ...placeOf(next));
    }
  }

  const starts = [...partStarts].map((start, part) => {
    const newStart = corners.length / 3;
    const end = 3 * (partStarts[part + 1] ?? triangles.length / 3);
    for (let first = 3 * start; first < end; first += 3) {
      const [a, b, c] = [heightOf(first), heightOf(first + 1), heightOf(first + 2)];
      if (a < 0 && b < 0 && c < 0) corners.push(first, first + 1, first + 2);
      else if (a < 0 || b < 0 || c < 0) clip(first);
    }
    return newStart;
  });
  const cut = { ...mesh, partStarts: Uint32Array.from([...starts, corners.length / 3]) };
  return rebuild(cut, corners, blends, fillCut(segments, plane), plane);
}

function heightsOver({ normal: [x, y, z], offset }: Plane, positions: Float32Array): Float64Array {
  return new Float64Array(positions.length / 3).map((_, vertex) => {
    const height = x * positions[3 * vertex] + y * positions[3 * vertex + 1] + z * positions[3 * vertex + 2] - offset;
    return Math.abs(height) < IN_PLANE ? 0 : height;
  });
}

function blended(values: Float32Array, size: number, indices: Uint32Array, blend: Blend, component: number): number {
  const [from, to] = [values[size * indices[blend.from] + component], values[size * indices[blend.to] + component]];
  return Math.fround(from + (to - from) * blend.share);
}

/** Gives each of the mesh's lists of values an entry for every blend, and then for every corner of the caps. */
function rebuild(
  mesh: NormalizedMesh,
  corners: number[],
  blends: Blend[],
  caps: number[],
  plane: Plane,
): NormalizedMesh {
  const capCorners = caps.length / 3;
  // The new entries go in front, since lists that share their indices needn't be of one length.
  const added = blends.length + capCorners;
  function reindex(indices: Uint32Array): Uint32Array {
    const result = new Uint32Array(corners.length + capCorners);
    for (let at = 0; at < corners.length; at++)
      result[at] = corners[at] < 0 ? ~corners[at] : added + indices[corners[at]];
    for (let corner = 0; corner < capCorners; corner++) result[corners.length + corner] = blends.length + corner;
    return result;
  }
  function extend(values: Float32Array, size: number, indices: Uint32Array, ofCaps: readonly number[] = [0]) {
    const result = new Float32Array(size * added + values.length);
    let at = 0;
    for (const blend of blends)
      for (let component = 0; component < size; component++)
        result[at++] = blended(values, size, indices, blend, component);
    for (let index = 0; index < size * capCorners; index++) result[at++] = ofCaps[index % ofCaps.length];
    result.set(values, at);
    return result;
  }

  const { positions, normals, normalIndices, tangents, textureCoords, secondTextureCoords, textureIndices, colors } =
    mesh;
  const triangles = reindex(mesh.triangles);
  const indicesFor = (indices: Uint32Array) => (indices === mesh.triangles ? triangles : reindex(indices));
  return {
    ...mesh,
    positions: extend(positions, 3, mesh.triangles, caps),
    triangles,
    normals: normals && extend(normals, 3, normalIndices, plane.normal),
    normalIndices: indicesFor(normalIndices),
    tangents: tangents && {
      vectors: extend(tangents.vectors, 4, tangents.indices),
      indices: indicesFor(tangents.indices),
    },
    textureCoords: textureCoords && extend(textureCoords, 2, textureIndices),
    secondTextureCoords: secondTextureCoords && extend(secondTextureCoords, 2, textureIndices),
    textureIndices: indicesFor(textureIndices),
    colors: colors && extend(colors, 4, mesh.triangles),
  };
}
