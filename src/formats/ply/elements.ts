import { activeLimits, checkLimit } from '../../limits.js';
import { PartList } from '../../mesh/part-list.js';
import { triangulate } from '../../mesh/triangulate.js';
import { toFraction, toLinearColors, whiteOf } from '../colors.js';
import { type Geometry, paintTriangles } from '../geometry.js';
import { GrowingArray } from '../growing-array.js';
import { isFiniteFace, zeroNonFinite } from '../non-finite.js';
import { type Element, Type } from './header.js';
import type { Values } from './values.js';

export type Vertices = Omit<Geometry, 'triangles'>;

/** What the rows hold that isn't drawn. */
export class Losses {
  readonly kinds = new Set<string>();
  hasNonFiniteVertex = false;
  nonFiniteFaces = 0;
}

/** Reads an element's rows one at a time: single values into `numbers`, and the lists that are wanted. */
export class Row {
  readonly numbers: Float64Array;
  private readonly lists: (GrowingArray<Float64Array> | undefined)[];

  constructor(
    private readonly element: Element,
    private readonly values: Values,
  ) {
    this.numbers = new Float64Array(element.properties.length);
    this.lists = element.properties.map(() => undefined);
  }

  /** The columns of the first of these sets of names, such as "u v", that the element has all of. */
  columns(...spellings: string[]): number[] | undefined {
    const find = (name: string) =>
      this.element.properties.findIndex((property) => property.name === name && property.lengthType === undefined);
    return spellings.map((names) => names.split(' ').map(find)).find((columns) => !columns.includes(-1));
  }

  /** The array that each row's list of this name is read into. */
  list(...names: string[]): GrowingArray<Float64Array> | undefined {
    const column = this.element.properties.findIndex(
      ({ name, lengthType }) => names.includes(name) && lengthType !== undefined,
    );
    if (column >= 0) this.lists[column] = new GrowingArray(Float64Array);
    return this.lists[column];
  }

  /** Whether the row's alpha is see-through. Zero is not, since programs that have no use for alpha write that. */
  isTranslucent(column: number): boolean {
    const alpha = this.numbers[column];
    return alpha > 0 && alpha < (this.isWhole(column) || alpha > 1 ? 255 : 1);
  }

  isWhole(column: number): boolean {
    return this.element.properties[column].type < Type.Float32;
  }

  read(): void {
    const { values, numbers, lists } = this;
    const { properties } = this.element;
    values.startRow();
    for (let column = 0; column < properties.length; column++) {
      const { type, lengthType } = properties[column];
      const list = lists[column];
      if (lengthType === undefined) numbers[column] = values.read(type);
      else if (!list) values.skip(properties[column]);
      else {
        list.length = 0;
        for (let left = values.readLength(lengthType); left > 0; left--) list.push(values.read(type));
      }
    }
    values.endRow();
  }

  /** Copies some of the row's numbers to entry `index` of `target`. */
  copy(columns: number[], target: Float32Array | Float64Array, index: number): void {
    for (let i = 0; i < columns.length; i++) target[index * columns.length + i] = this.numbers[columns[i]];
  }
}

const translucency = 'the alpha of its colours';
const colorNames = ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b'];

export function skipElement(element: Element, values: Values): void {
  const row = new Row(element, values);
  for (let i = 0; i < element.count && element.properties.length > 0; i++) row.read();
}

export function readVertices(element: Element, values: Values, losses: Losses): Vertices {
  const { count } = element;
  const row = new Row(element, values);
  const [x, y, z] = row.columns('x y z') ?? values.fail('its vertices need the properties x, y and z');
  const normal = row.columns('nx ny nz', 'normal_x normal_y normal_z');
  const coord = row.columns('u v', 's t', 'texture_u texture_v', 'texture_s texture_t');
  const color = row.columns(...colorNames);
  const alpha = color && row.columns('alpha', 'diffuse_alpha');
  const vertices = new Float64Array(3 * count);
  const normals = normal && new Float64Array(3 * count);
  const textureCoords = coord && new Float32Array(2 * count);
  const srgb = color && new Float32Array(3 * count);

  const { numbers } = row;
  for (let i = 0; i < count; i++) {
    row.read();
    const size = Math.abs(numbers[x]) + Math.abs(numbers[y]) + Math.abs(numbers[z]);
    if (!(size < 3.4e38)) {
      values.checkWord(size, i);
      losses.hasNonFiniteVertex = true;
    }
    if (alpha && row.isTranslucent(alpha[0])) losses.kinds.add(translucency);
    vertices[3 * i] = numbers[x];
    vertices[3 * i + 1] = numbers[y];
    vertices[3 * i + 2] = numbers[z];
    if (normals) row.copy(normal, normals, i);
    if (srgb) row.copy(color, srgb, i);
    if (textureCoords) {
      textureCoords[2 * i] = numbers[coord[0]];
      textureCoords[2 * i + 1] = 1 - numbers[coord[1]];
    }
  }
  return { vertices, normals, textureCoords, colors: srgb && toLinearColors(srgb, row.isWhole(color[0])) };
}

/** Reads "face" or "tristrips". With `textures`, each part is named after the one that its faces use. */
export function readFaces(
  element: Element,
  values: Values,
  points: Vertices,
  textures: string[],
  losses: Losses,
): Geometry {
  const row = new Row(element, values);
  const corners = row.list('vertex_indices', 'vertex_index') ?? values.fail('its faces need a list of vertex_indices');
  const cornerCoords = row.list('texcoord');
  const [textureNumber] = row.columns('texnumber') ?? [];
  const color = points.colors ? undefined : row.columns(...colorNames);
  const alpha = color && row.columns('alpha', 'diffuse_alpha');
  const isStrip = element.name === 'tristrips';

  const { vertices } = points;
  const vertexCount = vertices.length / 3;
  const triangles = new GrowingArray(Uint32Array, 3 * element.count);
  const coords = new GrowingArray(Float32Array);
  const srgb = new GrowingArray(Float32Array);
  const parts = new PartList();
  if (textures.length > 0) parts.begin(textures[0], 0);

  const isBare = element.properties.length === 1 && !isStrip && !losses.hasNonFiniteVertex;
  const plain = isBare ? values.readTriangles(element.properties[0], vertexCount, element.count, triangles) : 0;
  for (let face = plain; face < element.count; face++) {
    row.read();
    const { data, length } = corners;
    for (let i = 0; i < length; i++) {
      const index = data[i];
      if ((index >= 0 && index < vertexCount && Number.isInteger(index)) || (isStrip && index === -1)) continue;
      values.fail(`face ${face} uses vertex ${index}, but there are ${vertexCount}, numbered from 0`);
    }
    if (textureNumber !== undefined)
      parts.begin(textures[row.numbers[textureNumber]] ?? 'default', triangles.length / 3);

    if (length === 1 || length === 2) losses.kinds.add(length === 1 ? 'points' : 'lines');
    if (alpha && row.isTranslucent(alpha[0])) losses.kinds.add(translucency);

    const cut = isStrip ? cutStrips(vertices, data, length, losses) : cutFace(vertices, data, length, losses);
    for (let i = 0; i < cut.length; i += 3) triangles.push3(data[cut[i]], data[cut[i + 1]], data[cut[i + 2]]);
    if (cornerCoords) {
      cornerCoords.padTo(2 * length, 0);
      for (const corner of cut) {
        coords.push(cornerCoords.data[2 * corner]);
        coords.push(1 - cornerCoords.data[2 * corner + 1]);
      }
    }
    while (color && srgb.length < triangles.length) {
      srgb.push3(row.numbers[color[0]], row.numbers[color[1]], row.numbers[color[2]]);
    }
    if (triangles.length > 3 * activeLimits.triangles) {
      checkLimit('triangles', triangles.length / 3, `triangles in ${values.cursor.name}`);
    }
  }

  if (losses.hasNonFiniteVertex) zeroNonFinite(vertices);
  const geometry: Geometry = { ...points, triangles: triangles.finish(), parts: parts.finish(triangles.length / 3) };
  if (cornerCoords) {
    geometry.textureCoords = coords.finish();
    geometry.textureIndices = geometry.triangles.map((_, corner) => corner);
  }
  return color ? paintTriangles(geometry, packColors(srgb.finish(), row.isWhole(color[0]))) : geometry;
}

function packColors(srgb: Float32Array, isWhole: boolean): Uint32Array {
  const white = whiteOf(srgb, isWhole);
  const byte = (at: number) => Math.round(255 * toFraction(srgb[at] / white));
  return new Uint32Array(srgb.length / 3).map((_, i) => (byte(3 * i) << 16) | (byte(3 * i + 1) << 8) | byte(3 * i + 2));
}

function cutFace(vertices: Float64Array, indices: Float64Array, length: number, losses: Losses): readonly number[] {
  return isLost(vertices, indices, length, losses) ? [] : triangulate(vertices, indices, length);
}

/** An index of -1 starts a new strip. */
function cutStrips(vertices: Float64Array, indices: Float64Array, length: number, losses: Losses): number[] {
  const cut: number[] = [];
  for (let i = 0, start = 0; i < length; i++) {
    if (indices[i] < 0) start = i + 1;
    else if (i - start >= 2 && !(losses.hasNonFiniteVertex && isLost(vertices, indices.subarray(i - 2), 3, losses))) {
      cut.push(i - 2 + ((i - start) % 2), i - 1 - ((i - start) % 2), i);
    }
  }
  return cut;
}

function isLost(vertices: Float64Array, indices: Float64Array, length: number, losses: Losses): boolean {
  if (!losses.hasNonFiniteVertex || isFiniteFace(vertices, indices, length)) return false;
  losses.nonFiniteFaces++;
  return true;
}
