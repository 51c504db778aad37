import { mat3, vec3 } from 'gl-matrix';
import { cached, getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { Mesh } from '../../mesh/mesh.js';
import { pointClouds } from '../../mesh/point-clouds.js';
import { refitTangents } from '../../mesh/refit-shading.js';
import { type TangentSet, type Tangents, tangentsOf } from '../../mesh/tangents.js';
import { transformTangents } from '../../mesh/vectors.js';
import { float32Extent } from '../../scene/framing/float32-extent.js';
import type { Instance, ResolvedMaterial } from '../../scene/snapshot.js';

/** A mesh as it was at one version, in float32: centred on the origin and scaled to about unit size. */
export interface NormalizedMesh {
  positions: Float32Array;
  triangles: Uint32Array;
  normals?: Float32Array;
  normalIndices: Uint32Array;
  tangents?: Tangents;
  textureCoords?: Float32Array;
  secondTextureCoords?: Float32Array;
  textureIndices: Uint32Array;
  colors?: Float32Array;
  partStarts: Uint32Array;
  /** Half the size of its box. */
  halfExtent: number[];
  /** The point of the mesh that became the origin, and what lengths were multiplied by. */
  center: number[];
  scale: number;
  isRoom: boolean;
  isPointCloud: boolean;
}

/** A normalised mesh in the scene: plain data, which later changes to the `Mesh` don't touch. */
export interface NormalizedInstance {
  mesh: NormalizedMesh;
  /** If it is deformed: the pose whose BVH may be refitted to it. */
  rest?: NormalizedMesh;
  /** From the normalised mesh to the scene: three columns, then the position. */
  matrix: number[];
  materials: readonly ResolvedMaterial[];
}

/** What materials need of a mesh, beyond its shape. */
interface Shading {
  /** One for each part, if any needs tangents. */
  tangentSets?: TangentSet[];
  /** The same for equal needs. */
  key: string;
}

/** Rays lose precision in a space that is stretched more than this along one axis, so the vertices take the stretch. */
const MAX_STRETCH = 32;
/** Likewise for a matrix whose columns span less than this share of the volume that they would at right angles. */
const MIN_VOLUME = 1e-3;

const normalized = new WeakMap<Mesh, { version: number; variants: Map<string, NormalizedMesh> }>();
const MAX_VARIANTS = 64;

/** The power of two that brings `size` to between ½ and 1. Multiplying by it loses nothing. */
export function unitScale(size: number): number {
  return size > 0 && Number.isFinite(size) ? 2 ** -Math.ceil(Math.log2(size)) : 1;
}

/** Smoothing takes time, so what won't be shaded leaves the vertex normals and tangents out. */
export function normalizeInstances(instances: readonly Instance[], isShaded: boolean): NormalizedInstance[] {
  const meshes = new Set(instances.map(({ mesh }) => mesh));
  const triangles = [...meshes].reduce((total, mesh) => total + mesh.triangleCount, 0);
  checkLimit('triangles', triangles, 'distinct triangles in the scene');
  const shadingFor = cached(findShading);
  return instances.map((instance) =>
    normalizeInstance(instance, isShaded ? shadingFor(instance.materials) : undefined),
  );
}

function findShading(materials: readonly ResolvedMaterial[]): Shading {
  const tangentSets = materials.map(tangentSetOf);
  return tangentSets.some((set) => set !== undefined) ? { tangentSets, key: `tangents ${tangentSets};` } : { key: '' };
}

/** A part has one tangent space, which as in glTF is its normal map's if it has one. */
function tangentSetOf(material: ResolvedMaterial): TangentSet {
  const { normalTexture, clearcoat, clearcoatNormalTexture, anisotropy, anisotropyTexture } = material;
  const map = normalTexture ?? (clearcoat > 0 ? clearcoatNormalTexture : undefined);
  return map?.coords ?? (anisotropy > 0 ? (anisotropyTexture?.coords ?? 0) : undefined);
}

function normalizeInstance({ mesh, matrix: m, materials }: Instance, shading?: Shading): NormalizedInstance {
  const matrix = [m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]];
  const distortion = takeOutDistortion(matrix);
  const copy = normalizeMesh(mesh, distortion, shading);
  const rest = mesh.rest && normalizeMesh(mesh.rest, distortion, shading);
  const [x, y, z] = copy.center;
  for (let axis = 0; axis < 3; axis++) matrix[9 + axis] += m[axis] * x + m[4 + axis] * y + m[8 + axis] * z;
  for (let i = 0; i < 9; i++) matrix[i] /= copy.scale;
  return { mesh: copy, rest, matrix, materials };
}

/** Half the size, along one of the scene's axes, of the box round an instance. */
export function halfExtentOf({ mesh: { halfExtent }, matrix }: NormalizedInstance, axis: number): number {
  return (
    Math.abs(matrix[axis]) * halfExtent[0] +
    Math.abs(matrix[3 + axis]) * halfExtent[1] +
    Math.abs(matrix[6 + axis]) * halfExtent[2]
  );
}

export function boundsOf(instances: NormalizedInstance[]): { min: number[]; max: number[] } {
  const min = instances[0]?.matrix.slice(9) ?? [0, 0, 0];
  const max = [...min];
  for (const instance of instances) {
    for (let axis = 0; axis < 3; axis++) {
      const halfExtent = halfExtentOf(instance, axis);
      min[axis] = Math.min(min[axis], instance.matrix[9 + axis] - halfExtent);
      max[axis] = Math.max(max[axis], instance.matrix[9 + axis] + halfExtent);
    }
  }
  return { min, max };
}

const ab = [0, 0, 0];
const ac = [0, 0, 0];

/** A triangle's outward normal in the scene, as long as the triangle's area. */
export function areaVectorOf(
  { mesh: { positions, triangles }, matrix }: NormalizedInstance,
  triangle: number,
): [number, number, number] {
  for (let axis = 0; axis < 3; axis++) {
    const a = positions[triangles[triangle * 3] * 3 + axis];
    ab[axis] = positions[triangles[triangle * 3 + 1] * 3 + axis] - a;
    ac[axis] = positions[triangles[triangle * 3 + 2] * 3 + axis] - a;
  }
  const [x, y, z] = vec3.cross(ab, vec3.transformMat3(ab, ab, matrix), vec3.transformMat3(ac, ac, matrix));
  const half = Math.sign(mat3.determinant(matrix)) / 2;
  return [x * half, y * half, z * half];
}

export function columnLength(matrix: number[], column: number): number {
  const at = column * 3;
  return Math.sqrt(matrix[at] ** 2 + matrix[at + 1] ** 2 + matrix[at + 2] ** 2);
}

/** Leaves `matrix` fit to be inverted, and gives the part that the vertices must take, if any. */
function takeOutDistortion(matrix: number[]): number[] | undefined {
  const lengths = [columnLength(matrix, 0), columnLength(matrix, 1), columnLength(matrix, 2)];
  const volume = mat3.determinant(matrix);
  if (!(Math.abs(volume) > lengths[0] * lengths[1] * lengths[2] * MIN_VOLUME)) {
    // A mirroring stays with the instance, where it doesn't turn the mesh inside out.
    const sign = volume < 0 ? -1 : 1;
    return matrix.splice(0, 9, sign, 0, 0, 0, sign, 0, 0, 0, sign).map((value) => value * sign);
  }
  const longest = Math.max(lengths[0], lengths[1], lengths[2]);
  if (longest <= Math.min(lengths[0], lengths[1], lengths[2]) * MAX_STRETCH) return undefined;
  // In coarse steps, so that instances of much the same proportions share one BVH.
  const [x, y, z] = lengths.map((length) => 16 ** Math.round(Math.log2(length / longest) / 4));
  for (let i = 0; i < 9; i++) matrix[i] /= i < 3 ? x : i < 6 ? y : z;
  return [x, 0, 0, 0, y, 0, 0, 0, z];
}

function normalizeMesh(mesh: Mesh, distortion: number[] | undefined, shading?: Shading): NormalizedMesh {
  const isSmooth = shading !== undefined && mesh.isSmooth;
  let record = normalized.get(mesh);
  if (record?.version !== mesh.version || record.variants.size > MAX_VARIANTS) {
    record = { version: mesh.version, variants: new Map() };
    normalized.set(mesh, record);
  }
  const key = (isSmooth ? 'smooth' : 'flat') + (shading?.key ?? '') + (distortion?.join() ?? '');
  return getOrMake(record.variants, key, () =>
    copyMesh(mesh, distortion ?? [1, 0, 0, 0, 1, 0, 0, 0, 1], isSmooth, shading && findTangents(mesh, shading)),
  );
}

/** MikkTSpace is too slow for each frame, so a deformed mesh's tangents follow from those of its rest pose. */
function findTangents(mesh: Mesh, shading: Shading): Tangents | undefined {
  const { rest, vertexTangents } = mesh;
  if (!shading.tangentSets) return undefined;
  if (!rest || vertexTangents) return tangentsOf(mesh, shading.tangentSets);
  const atRest = normalizeMesh(rest, undefined, shading).tangents;
  return atRest && refitTangents(mesh, rest, atRest);
}

function copyMesh(mesh: Mesh, distortion: number[], isSmooth: boolean, tangents?: Tangents): NormalizedMesh {
  const { min, max, vertices } = float32Extent(mesh);
  const center = [0, 1, 2].map((axis) => (min[axis] + max[axis]) / 2);
  const half = [0, 1, 2].map((axis) => (max[axis] - min[axis]) / 2);
  const halfExtent = vec3.transformMat3([0, 0, 0], half, distortion.map(Math.abs)) as number[];
  const scale = unitScale(Math.max(...halfExtent));
  const cofactors = mat3.transpose(new Array(9), mat3.adjoint(new Array(9), distortion)) as number[];
  const isDistorted = !mat3.exactEquals(distortion, mat3.create());
  const normals = isSmooth ? transformed(mesh.vertexNormals, [0, 0, 0], cofactors) : undefined;
  if (normals && isDistorted) {
    for (let i = 0; i < normals.length; i += 3) vec3.normalize(normals.subarray(i), normals.subarray(i));
  }
  if (tangents && isDistorted) transformTangents(tangents.vectors, distortion, false);
  return {
    positions: transformed(
      vertices,
      center,
      distortion.map((value) => value * scale),
    ),
    triangles: mesh.triangleIndices,
    normals,
    normalIndices: isSmooth ? mesh.normalIndices : mesh.triangleIndices,
    tangents,
    textureCoords: mesh.textureCoords,
    secondTextureCoords: mesh.secondTextureCoords,
    textureIndices: mesh.textureIndices,
    colors: mesh.vertexColors,
    partStarts: Uint32Array.from(mesh.parts, (part) => part.start),
    halfExtent: halfExtent.map((length) => length * scale),
    center,
    scale,
    isRoom: mesh.isRoom,
    isPointCloud: pointClouds.has(mesh),
  };
}

function transformed(points: Float64Array, [centerX, centerY, centerZ]: number[], matrix: number[]): Float32Array {
  const [a, b, c, d, e, f, g, h, k] = matrix;
  const result = new Float32Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i] - centerX;
    const y = points[i + 1] - centerY;
    const z = points[i + 2] - centerZ;
    result[i] = a * x + d * y + g * z;
    result[i + 1] = b * x + e * y + h * z;
    result[i + 2] = c * x + f * y + k * z;
  }
  return result;
}
