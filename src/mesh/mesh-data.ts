import { keysOf } from '../check/keys.js';
import { MeshrayError } from '../error.js';

/** Numbers in one flat list, or in a list of points or triangles. */
export type Numbers = ArrayLike<number> | readonly ArrayLike<number>[];

/** A named run of triangles, which can take a material of its own. */
export interface Part {
  name: string;
  start: number;
  count: number;
}

/** Model readers check each vertex and index so as to say where an error is. This key spares them a second check. */
export const alreadyChecked = Symbol();

/** The key of the two methods by which a mesh, with all that it has worked out, crosses to another thread. */
export const wholeState = Symbol();

/** What a mesh is made from. A typed array of the kind that the mesh stores is adopted, not copied. */
export interface MeshData {
  /** x, y and z for each vertex. */
  vertices: Numbers;
  /** Three vertex indices for each triangle, anticlockwise as seen from outside. By default, each three vertices. */
  triangles?: Numbers;
  /**
   * `true` shares normals between triangles at points that coincide. A number does likewise, but creases of more than
   * that many degrees stay sharp. `'auto'` smooths curves, and keeps planes, ridges and deliberate facets. By default a
   * mesh is smooth only if it has `normals` or `smoothingGroups`.
   */
  smooth?: boolean | number | 'auto';
  /** A number for each triangle. It is smooth with others of the same number, at any angle; 0 is flat. */
  smoothingGroups?: ArrayLike<number>;
  normals?: Numbers;
  /** Three indices into `normals` for each triangle; by default `triangles`. */
  normalIndices?: Numbers;
  /** x, y, z and the bitangent's sign for each vertex, as in glTF. Where they are needed, the default is MikkTSpace. */
  tangents?: Numbers;
  /** u and v for each point. As in glTF, v = 0 is an image's top. */
  textureCoords?: Numbers;
  secondTextureCoords?: Numbers;
  /** Three indices into the texture coordinates for each triangle; by default `triangles`. */
  textureIndices?: Numbers;
  /** Linear red, green and blue for each vertex, with or without alpha. */
  colors?: Numbers;
  /** Consecutive runs that cover the triangles in order. A name may repeat. */
  parts?: readonly Part[];
  /** A room is seen from inside, and is left out when the camera frames the scene. */
  isRoom?: boolean;
  [alreadyChecked]?: { vertices: Float64Array; triangles: Uint32Array };
}

export const meshKeys = keysOf(
  'vertices',
  'triangles',
  'smooth',
  'smoothingGroups',
  'normals',
  'normalIndices',
  'tangents',
  'textureCoords',
  'secondTextureCoords',
  'textureIndices',
  'colors',
  'parts',
  'isRoom',
);

/** Flattens `numbers` into groups of `size` finite values. */
export function toFloats<Floats extends Float32Array | Float64Array>(
  numbers: Numbers,
  Kind: new (values: ArrayLike<number>) => Floats,
  size: number,
  key: string,
): Floats {
  const flat = flatten(numbers, size, key);
  const floats = flat instanceof Kind ? flat : new Kind(flat);
  // Three native searches beat one loop by far until the loop has been compiled, which a small mesh never pays for.
  if (!floats.includes(Number.NaN) && !floats.includes(Infinity) && !floats.includes(-Infinity)) return floats;
  const bad = floats.findIndex((value) => !Number.isFinite(value));
  throw new MeshrayError(`${key}[${Math.floor(bad / size)}] holds ${flat[bad]}, which is not a finite number`);
}

/** Flattens `numbers` into three indices a triangle, each below `count`. */
export function toIndices(numbers: Numbers, count: number, key: string): Uint32Array {
  const flat = flatten(numbers, 3, key);
  for (let i = 0; i < flat.length; i++) {
    const index = flat[i];
    if (index >>> 0 !== index || index >= count) {
      const range = count > 0 ? `must be whole numbers from 0 to ${count - 1}` : 'have nothing to point at';
      throw new MeshrayError(`${key}[${Math.floor(i / 3)}] holds the index ${index}, but indices here ${range}`);
    }
  }
  return flat instanceof Uint32Array ? flat : new Uint32Array(flat);
}

/** The indices of unindexed triangles: each three vertices are one. */
export function consecutiveTriangles(vertexCount: number): Uint32Array {
  if (vertexCount % 3 === 0) return new Uint32Array(vertexCount).map((_, vertex) => vertex);
  throw new MeshrayError(`with no triangles given, each three vertices make one, but there are ${vertexCount}`);
}

/** Gives RGB colours an alpha of 1. A flat list is RGB if it has three numbers for each vertex. Others pass through. */
export function withAlpha(colors: Numbers, vertexCount: number): Numbers {
  const isRgb = typeof colors[0] === 'object' ? colors[0]?.length === 3 : colors.length === 3 * vertexCount;
  if (!isRgb) return colors;
  const rgb = toFloats(colors, Float32Array, 3, 'colors');
  const rgba = new Float32Array((4 * rgb.length) / 3).fill(1);
  for (let i = 0; i < rgb.length; i++) rgba[i + Math.floor(i / 3)] = rgb[i];
  return rgba;
}

export function checkParts(parts: readonly Part[], triangleCount: number): void {
  let covered = 0;
  for (const { name, start, count } of parts) {
    if (start !== covered || count >>> 0 !== count) {
      throw new MeshrayError(`the part "${name}" must start at triangle ${covered} and have a whole count`);
    }
    covered += count;
  }
  if (covered !== triangleCount) {
    throw new MeshrayError(`the parts cover ${covered} triangles, but the mesh has ${triangleCount}`);
  }
}

function flatten(numbers: Numbers, size: number, key: string): ArrayLike<number> {
  if (typeof numbers?.length !== 'number') throw new MeshrayError(`${key} must be a list of numbers`);
  if (typeof numbers[0] !== 'object') {
    if (numbers.length % size === 0) return numbers as ArrayLike<number>;
    throw new MeshrayError(`${key} has ${numbers.length} numbers, which is not a multiple of ${size}`);
  }
  const flat = new Float64Array(numbers.length * size);
  for (let i = 0; i < numbers.length; i++) {
    const group = numbers[i] as ArrayLike<number>;
    if (group?.length !== size) throw new MeshrayError(`${key}[${i}] must be a list of ${size} numbers`);
    flat.set(group, i * size);
  }
  return flat;
}
