import { cached } from '../../cached.js';
import { toFraction } from '../colors.js';
import type { Geometry } from '../geometry.js';
import type { ModelSource } from '../model-source.js';
import { finiteTriangles, isAllFinite, zeroNonFinite } from '../non-finite.js';
import { type Accessor, checkShape, type Numbers, readAccessor } from './accessors.js';
import type { Buffers } from './buffers.js';
import type { Field } from './field.js';
import { UsedVertices } from './used-vertices.js';

/** The vertices of a primitive that is being read. */
export interface VertexSource {
  used: UsedVertices;
  attribute(name: string, size: number): Promise<Numbers | undefined>;
}

export interface Poser {
  /** Puts a primitive's geometry into its rest pose. */
  pose(geometry: Geometry, primitive: Field, source: VertexSource): Promise<void>;
}

const [pointsMode, listMode, stripMode, fanMode] = [0, 4, 5, 6];

export const isPoints = (primitive: Field): boolean =>
  primitive.get('mode').integer(listMode) === pointsMode && primitive.get('attributes').get('POSITION').exists;

/** How many triangles a primitive claims, from the JSON alone. Points and lines have none. */
export function countTriangles(primitive: Field): number {
  const mode = primitive.get('mode').integer(listMode);
  if (mode > fanMode) primitive.get('mode').expected('a mode from 0 to 6');
  const [indices, positions] = [primitive.get('indices'), primitive.get('attributes').get('POSITION')];
  if (mode < listMode || !positions.exists) return 0;
  return trianglesIn((indices.exists ? indices : positions).follow('accessors').get('count').integer(), mode);
}

const trianglesIn = (corners: number, mode: number) =>
  mode === listMode ? Math.floor(corners / 3) : Math.max(0, corners - 2);

export class PrimitiveReader {
  constructor(
    private readonly buffers: Buffers,
    private readonly source: ModelSource,
  ) {}

  private readonly accessor = cached((accessor: Field) => readAccessor(accessor, this.buffers));

  /** The accessor that `reference` gives the index of, if there is one. */
  follow(reference: Field): Promise<Accessor> | undefined {
    return reference.exists ? this.accessor(reference.follow('accessors')) : undefined;
  }

  async read(primitive: Field, poser?: Poser): Promise<Geometry> {
    const unpacked = await this.unpack(primitive);
    const attributes = primitive.get('attributes');
    const attribute = (name: string) => unpacked?.get(name) ?? this.follow(attributes.get(name));
    const positions = checkShape((await attribute('POSITION')) as Accessor, 0, 3);
    const indices = unpacked?.get('indices') ?? (await this.follow(primitive.get('indices')));
    const mode = unpacked ? listMode : primitive.get('mode').integer(listMode);
    const triangles = toTriangles(indices && checkShape(indices, 0, 1).data, positions.count, mode);

    const isMorphed = poser !== undefined && primitive.get('targets').exists;
    const used = new UsedVertices(triangles, positions.count, primitive, isMorphed);
    const optional = async (name: string, size: number) => {
      const accessor = await attribute(name);
      return accessor && used.take(accessor, size);
    };

    const normals = await optional('NORMAL', 3);
    // By the specification, tangents without normals are ignored.
    const tangents = normals && (await optional('TANGENT', 4));
    const coords = await optional('TEXCOORD_0', 2);
    const secondCoords = await optional('TEXCOORD_1', 2);
    const colors = await attribute('COLOR_0');
    const geometry: Geometry = {
      triangles,
      vertices: new Float64Array(used.take(positions, 3)),
      normals: normals && new Float64Array(normals),
      tangents: tangents && new Float32Array(tangents),
      textureCoords: coords && new Float32Array(coords),
      secondTextureCoords: secondCoords && new Float32Array(secondCoords),
      colors: colors && toRgba(used.take(colors, 3, 4), colors.size),
    };

    await poser?.pose(geometry, primitive, { used, attribute: optional });

    if (!isAllFinite(geometry.vertices)) {
      geometry.triangles = finiteTriangles(geometry.vertices, triangles);
      this.source.skipNonFinite((triangles.length - geometry.triangles.length) / 3);
      zeroNonFinite(geometry.vertices);
    }
    return geometry;
  }

  private async unpack(primitive: Field): Promise<Map<string, Accessor> | undefined> {
    const packed = primitive.extension('KHR_draco_mesh_compression');
    if (!packed.exists) return undefined;
    const { decodeDraco } = await import('./draco.js');
    return decodeDraco(primitive, packed, await this.buffers.view(packed.get('bufferView').follow('bufferViews')));
  }
}

function toTriangles(indices: Numbers | undefined, vertexCount: number, mode: number): Uint32Array {
  const triangles = new Uint32Array(3 * trianglesIn(indices?.length ?? vertexCount, mode));
  if (indices && mode === listMode) {
    triangles.set(indices.subarray(0, triangles.length));
    return triangles;
  }
  for (let corner = 0; corner < triangles.length; corner++) {
    const position = mode === listMode ? corner : cornerOfRun(Math.floor(corner / 3), corner % 3, mode);
    triangles[corner] = indices ? indices[position] : position;
  }
  return triangles;
}

/** Every other triangle of a strip is turned over, so that all face the same way. */
function cornerOfRun(triangle: number, corner: number, mode: number): number {
  if (mode === stripMode) return triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);
  return corner === 2 ? 0 : triangle + 1 + corner;
}

export function toRgba(colors: Numbers, size: number): Float32Array {
  const rgba = new Float32Array((colors.length / size) * 4).fill(1);
  for (let from = 0, to = 0; from < colors.length; to += 4) {
    for (let channel = 0; channel < size; channel++) rgba[to + channel] = toFraction(colors[from++]);
  }
  return rgba;
}
