import { cached, getOrMake } from '../../cached.js';
import { linearToSrgb } from '../../maths/color.js';
import { PartList } from '../../mesh/part-list.js';
import type { SceneObject } from '../../scene/object.js';
import type { Material } from '../../scene/schema/material.js';
import { plainMaterial, toFraction, toRgb } from '../colors.js';
import { toObjects } from '../geometry.js';
import type { ModelSource } from '../model-source.js';
import { finiteTriangles, isAllFinite, zeroNonFinite } from '../non-finite.js';
import type { OcctMesh, OcctModel, OcctNode } from './occt.js';

type Face = OcctMesh['brep_faces'][number];

const toHex = (channel: number) =>
  Math.round(255 * linearToSrgb(toFraction(channel)))
    .toString(16)
    .padStart(2, '0');

/** Products become nested objects of the same names, and each colour a part, such as "#ff8000". */
export function toAssembly({ root, meshes }: OcctModel, source: ModelSource): SceneObject[] {
  source.inventory.isTessellated = true;
  const materials = new Map<string, Material>();
  const partOf = (color?: number[] | null) => {
    if (!color) return 'default';
    const name = `#${color.map(toHex).join('')}`;
    getOrMake(materials, name, () => ({ ...plainMaterial, color: toRgb(color) }));
    return name;
  };

  let failedFaces = 0;
  const solid = cached((index: number): SceneObject[] => {
    const mesh = meshes[index];
    const faces = mesh.brep_faces.filter(({ first, last }) => last >= first);
    failedFaces += mesh.brep_faces.length - faces.length;
    const geometry = toGeometry(mesh, faces, (face) => partOf(face.color ?? mesh.color), source);
    return toObjects(geometry, source.name, materials).map((object) => ({ ...object, name: mesh.name || undefined }));
  });
  const contentOf = (node: OcctNode): SceneObject[] => [...node.meshes.flatMap(solid), ...node.children.flatMap(group)];
  const group = (node: OcctNode): SceneObject[] => {
    const objects = contentOf(node);
    if (objects.length === 0) return [];
    return objects.length === 1 && objects[0].name === node.name
      ? objects
      : [{ name: node.name || undefined, objects }];
  };

  const objects = contentOf(root);
  if (failedFaces > 0)
    source.leaveOut(`${failedFaces} ${failedFaces === 1 ? 'face' : 'faces'} that could not be tessellated`);
  return objects;
}

function toGeometry(
  { attributes, index }: OcctMesh,
  faces: Face[],
  partOf: (face: Face) => string,
  source: ModelSource,
) {
  const byPart = new Map<string, Face[]>();
  for (const face of faces) getOrMake(byPart, partOf(face), () => []).push(face);
  const vertices = Float64Array.from(attributes.position.array);
  const isSound = isAllFinite(vertices);
  const [unsorted, triangles] = [Uint32Array.from(index.array), new Uint32Array(index.array.length)];
  const parts = new PartList();
  let length = 0;
  for (const [name, members] of byPart) {
    parts.begin(name, length / 3);
    for (const { first, last } of members) {
      const all = unsorted.subarray(3 * first, 3 * last + 3);
      const kept = isSound ? all : finiteTriangles(vertices, all);
      source.skipNonFinite((all.length - kept.length) / 3);
      triangles.set(kept, length);
      length += kept.length;
    }
  }
  zeroNonFinite(vertices);
  const normals =
    attributes.normal?.array.length === vertices.length ? Float64Array.from(attributes.normal.array) : undefined;
  return { vertices, normals, triangles: triangles.subarray(0, length), parts: parts.finish(length / 3) };
}
