import { checkLimit } from '../limits.js';
import { Mesh, type Part } from '../mesh/mesh.js';
import { alreadyChecked } from '../mesh/mesh-data.js';
import type { SceneObject } from '../scene/object.js';
import type { Material } from '../scene/schema/material.js';
import { plainMaterial, toLinearColors, whiteMaterial } from './colors.js';
import { GrowingArray } from './growing-array.js';

/** A mesh as a reader found it. Its vertices and indices have been checked, but its normals may be missing, zero or NaN. */
export interface Geometry {
  vertices: Float64Array;
  triangles: Uint32Array;
  normals?: Float64Array;
  normalIndices?: Uint32Array;
  /** Four numbers a vertex, which like the normals may be zero or NaN. */
  tangents?: Float32Array;
  /** How to shade where normals are missing. By default, `'auto'`. */
  smooth?: boolean;
  smoothingGroups?: Uint32Array;
  textureCoords?: Float32Array;
  secondTextureCoords?: Float32Array;
  textureIndices?: Uint32Array;
  colors?: Float32Array;
  parts?: Part[];
}

/** The object for some geometry, or none if it has no triangles. `name` is the file's, for messages. */
export function toObjects(geometry: Geometry, name: string, materials?: ReadonlyMap<string, Material>): SceneObject[] {
  if (geometry.triangles.length === 0) return [];
  checkLimit('triangles', geometry.triangles.length / 3, `triangles in ${name}`);
  for (const values of [geometry.textureCoords, geometry.secondTextureCoords, geometry.tangents]) {
    for (let i = 0; values && i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = 0;
  }
  const mesh = new Mesh(Object.assign({ [alreadyChecked]: geometry }, geometry, shading(geometry)));
  const fallback = fallbackMaterial(geometry);
  const fileMaterials = new Map(mesh.parts.map((part) => [part.name, materials?.get(part.name) ?? fallback]));
  return [{ mesh, fileMaterials }];
}

export const fallbackMaterial = ({ colors }: Geometry): Material => (colors ? whiteMaterial : plainMaterial);

/** Keeps the file's normals where they are usable, and works out the rest. */
function shading({ vertices, triangles, normals, normalIndices, smooth, smoothingGroups }: Geometry) {
  const computed = {
    smooth: smooth ?? ('auto' as const),
    normals: undefined,
    normalIndices: undefined,
    tangents: undefined,
  };
  if (!normals) return computed;
  const isUsable = new Uint8Array(normals.length / 3);
  for (let i = 0; i < normals.length; i += 3) {
    const length = Math.sqrt(normals[i] ** 2 + normals[i + 1] ** 2 + normals[i + 2] ** 2);
    const usable = length > 0 && length < Infinity;
    isUsable[i / 3] = Number(usable);
    for (let axis = 0; axis < 3; axis++) normals[i + axis] = usable ? normals[i + axis] / length : 0;
  }
  const given = normalIndices ?? triangles;
  let usableCount = 0;
  for (let i = 0; i < given.length; i++) usableCount += isUsable[given[i]];
  if (usableCount === given.length) return { smooth: true };
  if (usableCount === 0) return computed;

  const { vertexNormals, normalIndices: creased } = new Mesh({
    vertices,
    triangles,
    smooth: computed.smooth || 0,
    smoothingGroups,
  });
  const both = new Float64Array(normals.length + vertexNormals.length);
  both.set(normals);
  both.set(vertexNormals, normals.length);
  const indices = given.map((index, corner) => (isUsable[index] ? index : isUsable.length + creased[corner]));
  return { smooth: true, normals: both, normalIndices: indices };
}

/**
 * Gives each triangle, or each of their corners, a colour as sRGB 0xRRGGBB. Colours belong to vertices, so those between
 * colours are copied.
 */
export function paintTriangles(geometry: Geometry, triangleColors: Uint32Array): Geometry {
  const { vertices, triangles, normals, textureCoords } = geometry;
  const painted = new GrowingArray(Float64Array, vertices.length);
  const srgb = new GrowingArray(Float32Array, vertices.length);
  const latestCopy = new Uint32Array(vertices.length / 3);
  const latestColor = new Int32Array(vertices.length / 3).fill(-1);
  const cornersPerColor = triangles.length / triangleColors.length;
  const copies = triangles.map((vertex, corner) => {
    const color = triangleColors[Math.floor(corner / cornersPerColor)];
    if (latestColor[vertex] !== color) {
      latestColor[vertex] = color;
      latestCopy[vertex] = painted.length / 3;
      painted.push3(vertices[3 * vertex], vertices[3 * vertex + 1], vertices[3 * vertex + 2]);
      srgb.push3(color >> 16, (color >> 8) & 255, color & 255);
    }
    return latestCopy[vertex];
  });
  return {
    ...geometry,
    vertices: painted.finish(),
    triangles: copies,
    colors: toLinearColors(srgb.finish(), true),
    normalIndices: normals && (geometry.normalIndices ?? triangles),
    textureIndices: textureCoords && (geometry.textureIndices ?? triangles),
  };
}
