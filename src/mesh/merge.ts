import { expected, SceneError } from '../check/check.js';
import { checkLimit } from '../limits.js';
import { Mesh } from './mesh.js';
import type { Part } from './mesh-data.js';

/** Values in groups of some size, and three indices into them for each triangle. */
type Indexed = [values: ArrayLike<number>, indices: Uint32Array];

/**
 * Copies meshes into one, which keeps their parts, shading, texture coordinates and colours. Overlaps are left as they are.
 *
 * @example
 * const snowman = merge([sphere(), sphere({ radius: 0.6 }).translate([0, 1.4, 0])]);
 */
export function merge(meshes: readonly Mesh[]): Mesh {
  if (!Array.isArray(meshes)) throw new SceneError(['merge'], expected('a list of meshes in [ ]', meshes));
  if (meshes.length === 0) throw new SceneError(['merge'], 'needs at least 1 mesh.');
  const stray = meshes.findIndex((mesh) => !(mesh instanceof Mesh));
  if (stray >= 0) throw new SceneError(['merge', stray], expected('a Mesh', meshes[stray]));
  checkLimit('triangles', total(meshes.map((mesh) => mesh.triangleCount)), 'triangles to merge');
  checkLimit('vertices', total(meshes.map((mesh) => mesh.vertexCount)), 'vertices to merge');

  const geometry = meshes.map((mesh): Indexed => [mesh.vertices, mesh.triangleIndices]);
  const [vertices, triangles] = joinIndexed(geometry, 3);
  const [normals, normalIndices] = meshes.some((mesh) => mesh.isSmooth) ? joinIndexed(meshes.map(normalsOf), 3) : [];
  const joinCoords = (key: 'textureCoords' | 'secondTextureCoords') =>
    meshes.some((mesh) => mesh[key])
      ? joinIndexed(
          meshes.map((mesh) => coordsOf(mesh, mesh[key])),
          2,
        )
      : [];
  const [first, second] = [joinCoords('textureCoords'), joinCoords('secondTextureCoords')];
  const colorsOf = (mesh: Mesh) => mesh.vertexColors ?? new Float32Array(4 * mesh.vertexCount).fill(1);
  const tangents = meshes.flatMap((mesh) => mesh.vertexTangents ?? []);
  return new Mesh({
    vertices,
    triangles,
    normals,
    normalIndices,
    tangents: tangents.length === meshes.length ? join(tangents) : undefined,
    textureCoords: first[0],
    secondTextureCoords: second[0],
    textureIndices: first[1] ?? second[1],
    colors: meshes.some((mesh) => mesh.vertexColors) ? join(meshes.map(colorsOf)) : undefined,
    parts: joinParts(meshes),
    isRoom: meshes.every((mesh) => mesh.isRoom),
  });
}

const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);

/** A flat mesh stays flat beside a smooth one, by giving each triangle's corners its own normal. */
export function normalsOf(mesh: Mesh): Indexed {
  if (mesh.isSmooth) return [mesh.vertexNormals, mesh.normalIndices];
  return [mesh.triangleNormals, mesh.triangleIndices.map((_, corner) => corner / 3)];
}

/** Both sets share their indices, so each is given the same length. One that is missing is all zeros. */
function coordsOf(mesh: Mesh, coords?: Float32Array): Indexed {
  const length = Math.max(mesh.textureCoords?.length ?? 0, mesh.secondTextureCoords?.length ?? 0);
  const padded = new Float32Array(length || 2 * mesh.vertexCount);
  padded.set(coords ?? []);
  return [padded, mesh.textureIndices];
}

function join(lists: ArrayLike<number>[]): Float64Array {
  const joined = new Float64Array(total(lists.map(({ length }) => length)));
  let at = 0;
  for (const list of lists) {
    joined.set(list, at);
    at += list.length;
  }
  return joined;
}

function joinIndexed(lists: Indexed[], size: number): Indexed {
  const joined = new Uint32Array(total(lists.map(([, { length }]) => length)));
  let [at, offset] = [0, 0];
  for (const [values, indices] of lists) {
    for (let i = 0; i < indices.length; i++) joined[at++] = indices[i] + offset;
    offset += values.length / size;
  }
  return [join(lists.map(([values]) => values)), joined];
}

function joinParts(meshes: readonly Mesh[]): Part[] {
  const parts: Part[] = [];
  for (const { name, count } of meshes.flatMap((mesh) => mesh.parts)) {
    const last = parts.at(-1);
    if (last?.name === name) last.count += count;
    else parts.push({ name, start: last ? last.start + last.count : 0, count });
  }
  return parts;
}
