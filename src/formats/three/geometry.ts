import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import type { Part } from '../../mesh/mesh.js';
import type { PointCloud } from '../../mesh/points/surfels.js';
import { toFraction } from '../colors.js';
import { readAttribute } from './attributes.js';
import type { ThreeAttribute, ThreeGeometry } from './types.js';

/** What one of a mesh's materials makes of its faces. */
export interface Slot {
  part: string;
  /** For a material that shows only the backs of faces. */
  isReversed: boolean;
}

export const countVertices = ({ attributes }: ThreeGeometry): number => Math.floor(attributes.position?.count ?? 0);

/** Copies what each vertex has. */
export function readVertices(
  geometry: ThreeGeometry,
  name: string,
): PointCloud & { tangents?: Float32Array; secondTextureCoords?: Float32Array } {
  const { position, normal, tangent, color, uv, uv1, uv2 } = geometry.attributes;
  const count = countVertices(geometry);
  checkLimit('vertices', count, `vertices in ${name}`);
  // three's v runs up, and ours down. With every mesh turned over, bitangents agree whatever a texture's `flipY` is.
  const readCoords = (coords?: ThreeAttribute) =>
    coords && readAttribute(coords, Float32Array, count, 2).map((value, at) => (at % 2 === 0 ? value : 1 - value));
  return {
    vertices: position ? readAttribute(position, Float64Array, count, 3) : new Float64Array(),
    normals: normal && readAttribute(normal, Float64Array, count, 3),
    tangents: normal && tangent && readAttribute(tangent, Float32Array, count, 4, 1),
    colors: color && readAttribute(color, Float32Array, count, 4, 1).map(toFraction),
    textureCoords: readCoords(uv),
    secondTextureCoords: readCoords(uv1 ?? uv2),
  };
}

/** The vertices that three draws from `start` to `end`, as far as the draw range allows, in whole runs of `step`. */
export function readIndices(geometry: ThreeGeometry, name: string, step: number, start = 0, end = Infinity) {
  const { index, drawRange } = geometry;
  const vertexCount = countVertices(geometry);
  const first = Math.max(start, drawRange.start, 0);
  const last = Math.min(end, drawRange.start + drawRange.count, index?.count ?? vertexCount);
  const indices = new Uint32Array(last > first ? step * Math.floor((last - first) / step) : 0);
  for (let i = 0; i < indices.length; i++) {
    const vertex = index ? index.getX(first + i) : first + i;
    if (!(vertex >= 0 && vertex < vertexCount)) {
      throw new MeshrayError(`${name}: a geometry uses vertex ${vertex}, but has ${vertexCount}, numbered from 0`);
    }
    indices[i] = vertex;
  }
  return indices;
}

/**
 * The triangles that are drawn, and their parts. As in three, groups count only if `slots` is a list, and one with no
 * material isn't drawn. `keep` may drop some of a group's triangles.
 */
export function readTriangles(
  geometry: ThreeGeometry,
  slots: Slot | undefined | (Slot | undefined)[],
  name: string,
  keep: (triangles: Uint32Array) => Uint32Array,
): { triangles: Uint32Array; parts: Part[] } {
  const groups = Array.isArray(slots)
    ? geometry.groups.map(({ start, count, materialIndex = 0 }) => ({ start, count, slot: slots[materialIndex] }))
    : [{ start: 0, count: Infinity, slot: slots }];
  const runs: Uint32Array[] = [];
  const parts: Part[] = [];
  let total = 0;
  for (const { start, count, slot } of groups) {
    const run = slot && keep(readIndices(geometry, name, 3, start, start + count));
    if (!run?.length) continue;
    runs.push(slot?.isReversed ? run.reverse() : run);
    parts.push({ name: (slot as Slot).part, start: total, count: run.length / 3 });
    total += run.length / 3;
    checkLimit('triangles', total, `triangles in ${name}`);
  }
  if (runs.length === 1) return { triangles: runs[0], parts };
  const triangles = new Uint32Array(3 * total);
  for (const [index, run] of runs.entries()) triangles.set(run, 3 * parts[index].start);
  return { triangles, parts };
}
