// three guesses a primvar's interpolation from its length, and drops colours and the faces that are in no subset.
import { MeshrayError } from '../../error.js';
import { triangulate } from '../../mesh/triangulate.js';
import { BufferAttribute, BufferGeometry } from '../generated/three/core.js';
import { GrowingArray } from '../growing-array.js';
import type { ThreeGeometry } from '../three/types.js';
import type { Fields } from './layer.js';

type Numbers = ArrayLike<number>;

/** Values that are given once for a mesh, or for each of its faces, points or corners. */
export interface Primvar {
  values: Numbers;
  /** Numbers in one value. */
  size: number;
  indices?: Numbers;
  interpolation?: string;
}

/** What each corner of each triangle takes its values from, by interpolation. */
type Corners = Record<'uniform' | 'vertex' | 'faceVarying', Uint32Array>;

export const countTriangles = ({ faceVertexIndices, faceVertexCounts }: Fields): number =>
  Math.max(0, (faceVertexIndices?.length ?? 0) - 2 * (faceVertexCounts?.length ?? 0));

/** Group i has the faces of `subsets[i]`, and one more has the rest. `where` starts any message. */
export function buildMesh(
  mesh: Fields,
  primvars: Record<string, Primvar | undefined>,
  subsets: Numbers[],
  where: string,
) {
  const faceCount = mesh.faceVertexCounts?.length ?? 0;
  const subsetOf = new Uint32Array(faceCount).fill(subsets.length);
  for (const [subset, faces] of subsets.entries()) for (let i = 0; i < faces.length; i++) subsetOf[faces[i]] = subset;
  const geometry = new BufferGeometry();
  const corners = cut(mesh, where);
  for (let corner = 0; corner < corners.uniform.length; corner += 3) {
    const [materialIndex, last] = [subsetOf[corners.uniform[corner]], geometry.groups.at(-1)];
    if (last?.materialIndex === materialIndex) last.count += 3;
    else geometry.groups.push({ start: corner, count: 3, materialIndex });
  }
  const counts = {
    vertex: (mesh.points?.length ?? 0) / 3,
    faceVarying: mesh.faceVertexIndices?.length,
    uniform: faceCount,
  };
  return fill(geometry, primvars, corners, counts);
}

export function buildPoints(count: number, primvars: Record<string, Primvar | undefined>): ThreeGeometry {
  const each = new Uint32Array(count).map((_, point) => point);
  return fill(new BufferGeometry(), primvars, { vertex: each, faceVarying: each, uniform: each }, { vertex: count });
}

function cut(
  { points, faceVertexIndices, faceVertexCounts, holeIndices, orientation }: Fields,
  where: string,
): Corners {
  const fail = (problem: string): never => {
    throw new MeshrayError(`${where} ${problem}`);
  };
  const [vertices, indices] = [Float64Array.from(points ?? []), Float64Array.from(faceVertexIndices ?? [])];
  const pointCount = Math.floor(vertices.length / 3);
  const stray = indices.find((index) => !(Number.isInteger(index) && index >= 0 && index < pointCount));
  if (stray !== undefined) fail(`uses point ${stray}, but has ${pointCount}, numbered from 0`);
  const holes = new Set<number>(holeIndices ?? []);
  const [faces, corners] = [
    new GrowingArray(Uint32Array, indices.length),
    new GrowingArray(Uint32Array, indices.length),
  ];
  for (let face = 0, first = 0; face < (faceVertexCounts?.length ?? 0); first += faceVertexCounts[face++]) {
    const size = faceVertexCounts[face];
    if (!(Number.isInteger(size) && size >= 0 && first + size <= indices.length))
      fail('has too few indices for its faces');
    const triangles = holes.has(face) ? [] : triangulate(vertices, indices.subarray(first, first + size), size);
    for (const corner of orientation === 'leftHanded' ? triangles.toReversed() : triangles) {
      faces.push(face);
      corners.push(first + corner);
    }
  }
  const faceVarying = corners.finish();
  return { uniform: faces.finish(), faceVarying, vertex: faceVarying.map((corner) => indices[corner]) };
}

function fill(
  geometry: ThreeGeometry,
  primvars: Record<string, Primvar | undefined>,
  corners: Corners,
  counts: Partial<Record<keyof Corners, number>>,
): ThreeGeometry {
  for (const [name, primvar] of Object.entries(primvars)) {
    if (!primvar) continue;
    const { values, size, indices } = primvar;
    const length = indices?.length ?? values.length / size;
    // Hand-written files often leave the interpolation out, and then the length tells.
    const kinds = [primvar.interpolation?.replace(/^varying/, 'vertex'), 'vertex', 'faceVarying', 'uniform'];
    const kind = (kinds as (keyof Corners)[]).find((one) => counts[one] === length);
    if (!kind && length !== 1) continue;
    const spread = new Float32Array(corners.vertex.length * size);
    for (let corner = 0; corner < corners.vertex.length; corner++) {
      const entry = kind ? corners[kind][corner] : 0;
      const at = size * (indices ? indices[entry] : entry);
      for (let i = 0; i < size; i++) spread[size * corner + i] = values[at + i];
    }
    geometry.attributes[name] = new BufferAttribute(spread, size);
  }
  return geometry;
}

/** The four strongest joints of each point, which is as many as three's meshes have. */
export function strongestFour(joints: Primvar, weights: Primvar): { skinIndex: Primvar; skinWeight: Primvar } {
  const { size } = joints;
  const count = Math.floor(joints.values.length / size);
  const [skinIndex, skinWeight] = [joints, weights].map((one) => ({
    ...one,
    size: 4,
    values: new Float32Array(4 * count),
  }));
  for (let point = 0; point < count; point++) {
    const order = Array.from({ length: size }, (_, slot) => size * point + slot);
    for (const [slot, at] of order
      .sort((a, b) => weights.values[b] - weights.values[a])
      .slice(0, 4)
      .entries()) {
      skinIndex.values[4 * point + slot] = joints.values[at];
      skinWeight.values[4 * point + slot] = weights.values[at];
    }
  }
  return { skinIndex, skinWeight };
}
