import { checkKeys } from '../check/keys.js';
import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import { toVector, type Vector } from '../maths/vector.js';
import { type Bounds, measureBounds } from './bounds.js';
import { triangleNormals } from './facet.js';
import { type Axis, analyseMatrix, rotationMatrix } from './matrices.js';
import {
  alreadyChecked,
  checkParts,
  consecutiveTriangles,
  type MeshData,
  meshKeys,
  type Numbers,
  type Part,
  toFloats,
  toIndices,
  wholeState,
  withAlpha,
} from './mesh-data.js';
import { refitNormals } from './refit-shading.js';
import { type Normals, type Smoothing, smoothNormals } from './smooth.js';
import { checkUpdate, type UpdateOptions } from './update-options.js';
import {
  edgeVectors,
  normalizeTangents,
  normalizeVectors,
  reverseWinding,
  transformTangents,
  transformVectors,
} from './vectors.js';
import { weld } from './weld.js';

export type { Bounds, MeshData, Part };

/** The crease angle for a mesh whose given normals no longer fit its vertices. */
const remadeCreaseAngle = 60;

/**
 * Triangles in flat typed arrays. Derived arrays are built when first needed, then stored. Transforms change the mesh
 * in place, keep every stored array true, and return it.
 *
 * @example
 * const sail = new Mesh({ vertices: [[0, 0, 0], [1, 0, 0], [0, 2, 0]], triangles: [[0, 1, 2]] });
 * sail.rotate(30, 'y').translate([0, 1, 0]);
 */
export class Mesh {
  /** x, y and z for each vertex. After writing to it, call `update()`. */
  readonly vertices: Float64Array;
  /** u and v for each of the points that `textureIndices` names. */
  readonly textureCoords?: Float32Array;
  readonly secondTextureCoords?: Float32Array;
  /** Linear red, green, blue and alpha for each vertex. */
  readonly vertexColors?: Float32Array;
  readonly parts: readonly Part[];
  /** Whether shading follows `vertexNormals` rather than `triangleNormals`. */
  readonly isSmooth: boolean;
  readonly isRoom: boolean;

  // An index array is replaced and never written to, so clones and renders in progress can share it.
  #triangleIndices: Uint32Array;
  #textureIndices?: Uint32Array;
  #version = 0;
  #smoothing: Smoothing;
  #normals?: Normals;
  #hasGivenNormals = false;
  #tangents?: Float32Array;
  #rest?: Mesh;
  #derived: { ab?: Float64Array; ac?: Float64Array; triangleNormals?: Float64Array; bounds?: Bounds } = {};

  constructor(data: MeshData) {
    const checked = data[alreadyChecked];
    if (!checked) checkKeys(data, meshKeys);
    this.vertices = checked?.vertices ?? toFloats(data.vertices, Float64Array, 3, 'vertices');
    checkLimit('vertices', this.vertexCount, 'vertices in a mesh');
    this.#triangleIndices =
      checked?.triangles ??
      toIndices(data.triangles ?? consecutiveTriangles(this.vertexCount), this.vertexCount, 'triangles');
    checkLimit('triangles', this.triangleCount, 'triangles in a mesh');
    this.parts = data.parts ?? [{ name: 'default', start: 0, count: this.triangleCount }];
    checkParts(this.parts, this.triangleCount);
    this.isRoom = data.isRoom ?? false;

    const { smooth = (data.normals ?? data.smoothingGroups) !== undefined } = data;
    if (typeof smooth !== 'boolean' && smooth !== 'auto' && !(smooth >= 0 && smooth <= 180)) {
      throw new MeshrayError(
        `smooth is ${smooth}, but must be true, false, "auto" or a crease angle from 0 to 180 degrees`,
      );
    }
    this.isSmooth = smooth !== false;
    this.#smoothing = typeof smooth !== 'boolean' ? smooth : data.normals ? remadeCreaseAngle : 180;
    if (data.smoothingGroups) {
      if (data.smoothingGroups.length !== this.triangleCount)
        throw new MeshrayError(
          `smoothingGroups has ${data.smoothingGroups.length} entries for ${this.triangleCount} triangles`,
        );
      this.#smoothing = Uint32Array.from(data.smoothingGroups);
    }
    if (data.normals) {
      const vectors = toFloats(data.normals, Float64Array, 3, 'normals');
      const indices = this.#cornerIndices(data.normalIndices, vectors.length / 3, 'normalIndices');
      this.#normals = { vectors, indices };
      this.#hasGivenNormals = true;
      this.#normalizeNormals(this.#normals);
    }

    this.textureCoords = data.textureCoords && toFloats(data.textureCoords, Float32Array, 2, 'textureCoords');
    this.secondTextureCoords =
      data.secondTextureCoords && toFloats(data.secondTextureCoords, Float32Array, 2, 'secondTextureCoords');
    const shortest = Math.min(this.textureCoords?.length ?? Infinity, this.secondTextureCoords?.length ?? Infinity);
    if (shortest < Infinity) {
      const indices = this.#cornerIndices(data.textureIndices, shortest / 2, 'textureIndices');
      if (indices !== this.#triangleIndices) this.#textureIndices = indices;
    }

    this.vertexColors = data.colors && this.#fourPerVertex(withAlpha(data.colors, this.vertexCount), 'colors');
    this.#tangents = data.tangents && this.#fourPerVertex(data.tangents, 'tangents');
    if (this.#tangents) normalizeTangents(this.#tangents);
  }

  get vertexCount(): number {
    return this.vertices.length / 3;
  }

  get triangleCount(): number {
    return this.#triangleIndices.length / 3;
  }

  /** Rises with each change, so that what is built from the mesh can be kept until then. */
  get version(): number {
    return this.#version;
  }

  /** The vertices a, b and c of each triangle, anticlockwise as seen from outside. */
  get triangleIndices(): Uint32Array {
    return this.#triangleIndices;
  }

  /** Three indices into `textureCoords` for each triangle. */
  get textureIndices(): Uint32Array {
    return this.#textureIndices ?? this.#triangleIndices;
  }

  /** b − a for each triangle. */
  get abVectors(): Float64Array {
    this.#derived.ab ??= edgeVectors(this.vertices, this.#triangleIndices, 1);
    return this.#derived.ab;
  }

  /** c − a for each triangle. */
  get acVectors(): Float64Array {
    this.#derived.ac ??= edgeVectors(this.vertices, this.#triangleIndices, 2);
    return this.#derived.ac;
  }

  /** The unit normal of each triangle, or zero for one with no area. */
  get triangleNormals(): Float64Array {
    this.#derived.triangleNormals ??= triangleNormals(this.vertices, this.#triangleIndices);
    return this.#derived.triangleNormals;
  }

  /** The unit normals that smooth shading blends, picked by `normalIndices`. */
  get vertexNormals(): Float64Array {
    return this.#smoothed().vectors;
  }

  /** Three indices into `vertexNormals` for each triangle. A vertex on a crease has several normals. */
  get normalIndices(): Uint32Array {
    return this.#smoothed().indices;
  }

  /** Whether `vertexNormals` were given, and not worked out. */
  get hasGivenNormals(): boolean {
    return this.#hasGivenNormals;
  }

  /** Whether `vertexNormals` are what `smooth: 'auto'` gives. */
  get isAutoSmooth(): boolean {
    return this.#smoothing === 'auto' && !this.#hasGivenNormals;
  }

  /** The `rest` of the latest `update`, unless either mesh has since been turned inside out or it has one too. */
  get rest(): Mesh | undefined {
    const rest = this.#rest;
    return rest && !rest.#rest && rest.#triangleIndices === this.#triangleIndices ? rest : undefined;
  }

  /** The `tangents` that were given, as long as the normals that they go with last. */
  get vertexTangents(): Float32Array | undefined {
    return this.#tangents;
  }

  /** The box round the vertices that triangles use. With no triangles, `min` is +∞ and `max` −∞. */
  get bounds(): Bounds {
    this.#derived.bounds ??= measureBounds(this.vertices, this.#triangleIndices);
    return this.#derived.bounds;
  }

  /** Turns the mesh, by the right-hand rule, round an axis through `about` or the origin. */
  rotate(degrees: number, axis: Axis, about?: Vector): this {
    return this.transform(rotationMatrix(degrees, axis, about));
  }

  translate([x, y, z]: Vector): this {
    return this.transform([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]);
  }

  /** Scales about the origin. A negative factor mirrors the mesh, and its outside stays outside. */
  scale(factor: number | Vector): this {
    const [x, y, z] = toVector(factor);
    return this.transform([x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1]);
  }

  /** Applies an affine 4×4 matrix, column-major as in glTF and gl-matrix. */
  transform(matrix: ArrayLike<number>): this {
    const { linear, offset, forNormals, mirrors, keepsShape } = analyseMatrix(matrix);
    transformVectors(this.vertices, linear, offset);

    // Stretching changes the angles that smoothing and creases were worked out from.
    if (!keepsShape && !this.#hasGivenNormals) this.#normals = undefined;
    const { ab, ac, triangleNormals } = this.#derived;
    for (const edges of [ab, ac]) if (edges) transformVectors(edges, linear);
    if (triangleNormals) {
      transformVectors(triangleNormals, forNormals);
      normalizeVectors(triangleNormals);
    }
    this.#derived = mirrors ? { ab: ac, ac: ab, triangleNormals } : { ab, ac, triangleNormals };
    if (mirrors) this.#reverseWinding();
    if (this.#normals) {
      transformVectors(this.#normals.vectors, forNormals);
      this.#normalizeNormals(this.#normals);
    }
    if (this.#tangents) transformTangents(this.#tangents, linear, mirrors);
    this.#version++;
    return this;
  }

  /** Call this after writing to `vertices`. By default normals and tangents, even given ones, are worked out afresh. */
  update(options: UpdateOptions<Mesh> = {}): this {
    const { keepNormals = false, rest } = checkUpdate(this, options);
    this.#rest = rest;
    if (options[alreadyChecked]) return this;
    toFloats(this.vertices, Float64Array, 3, 'vertices');
    this.#derived = {};
    this.#hasGivenNormals &&= keepNormals;
    if (!this.#hasGivenNormals) this.#normals = undefined;
    if (!keepNormals) this.#tangents = undefined;
    if (this.#normals) {
      toFloats(this.#normals.vectors, Float64Array, 3, 'vertexNormals');
      this.#normalizeNormals(this.#normals);
    }
    if (this.#tangents) normalizeTangents(this.#tangents);
    this.#version++;
    return this;
  }

  /** A copy that can be changed without changing this mesh. Given `smooth`, its normals are made afresh by that. */
  clone({ smooth }: Pick<MeshData, 'smooth'> = {}): Mesh {
    const given = this.#hasGivenNormals ? this.#normals : undefined;
    const smoothing = this.#smoothing;
    const shading = {
      ...(typeof smoothing === 'object'
        ? { smoothingGroups: smoothing, smooth: this.isSmooth }
        : { smooth: this.isSmooth && smoothing }),
      normals: given?.vectors.slice(),
      normalIndices: given?.indices,
      tangents: this.#tangents?.slice(),
    };
    return new Mesh({
      vertices: this.vertices.slice(),
      triangles: this.#triangleIndices,
      ...(smooth === undefined ? shading : { smooth }),
      textureCoords: this.textureCoords?.slice(),
      secondTextureCoords: this.secondTextureCoords?.slice(),
      textureIndices: this.#textureIndices,
      colors: this.vertexColors?.slice(),
      parts: this.parts.map((part) => ({ ...part })),
      isRoom: this.isRoom,
    });
  }

  /** @internal */
  [wholeState]() {
    const geometry = [this.#triangleIndices, this.#textureIndices, this.#version, this.#rest, this.#derived] as const;
    const shading = [this.#smoothing, this.#normals, this.#hasGivenNormals, this.#tangents] as const;
    return { fields: { ...this } as Pick<Mesh, 'vertices' | 'parts'>, geometry, shading };
  }

  /** @internal */
  static [wholeState]({ fields, geometry, shading }: ReturnType<Mesh[typeof wholeState]>): Mesh {
    const data = { vertices: fields.vertices, triangles: geometry[0], parts: fields.parts };
    const mesh = Object.assign(new Mesh({ ...data, [alreadyChecked]: data }), fields);
    [mesh.#triangleIndices, mesh.#textureIndices, mesh.#version, mesh.#rest, mesh.#derived] = geometry;
    [mesh.#smoothing, mesh.#normals, mesh.#hasGivenNormals, mesh.#tangents] = shading;
    return mesh;
  }

  #smoothed(): Normals {
    const { rest } = this;
    if (rest && !rest.#hasGivenNormals) {
      this.#normals ??= refitNormals(this, rest.normalIndices, rest.vertexNormals.length / 3);
    }
    this.#normals ??= smoothNormals(weld(this.vertices, this.#triangleIndices), this.#smoothing, () => this.bounds);
    return this.#normals;
  }

  #fourPerVertex(given: Numbers, key: string): Float32Array {
    const floats = toFloats(given, Float32Array, 4, key);
    if (floats.length === 4 * this.vertexCount) return floats;
    throw new MeshrayError(`${key} has ${floats.length / 4} entries for ${this.vertexCount} vertices`);
  }

  /** Checks three indices a triangle into a list of `count` entries. Without `given`, they are the triangles' own. */
  #cornerIndices(given: Numbers | undefined, count: number, key: string): Uint32Array {
    if (!given && count >= this.vertexCount) return this.#triangleIndices;
    const indices = toIndices(given ?? this.#triangleIndices, count, given ? key : `${key} (by default, triangles)`);
    if (indices.length === this.#triangleIndices.length) return indices;
    throw new MeshrayError(`${key} has ${indices.length / 3} entries for ${this.triangleCount} triangles`);
  }

  /** Files do hold zero normals: each takes the normal of a triangle that uses it. */
  #normalizeNormals({ vectors, indices }: Normals): void {
    if (normalizeVectors(vectors)) return;
    const faces = triangleNormals(this.vertices, this.#triangleIndices);
    for (let corner = 0; corner < indices.length; corner++) {
      const at = 3 * indices[corner];
      if (vectors[at] !== 0 || vectors[at + 1] !== 0 || vectors[at + 2] !== 0) continue;
      for (let axis = 0; axis < 3; axis++) vectors[at + axis] = faces[corner - (corner % 3) + axis];
    }
  }

  #reverseWinding(): void {
    const before = this.#triangleIndices;
    this.#triangleIndices = reverseWinding(before);
    this.#textureIndices &&= reverseWinding(this.#textureIndices);
    if (!this.#normals) return;
    const { indices } = this.#normals;
    this.#normals.indices = indices === before ? this.#triangleIndices : reverseWinding(indices);
  }
}
