import { activeLimits, checkLimit } from '../../limits.js';
import { PartList } from '../../mesh/part-list.js';
import { triangulate } from '../../mesh/triangulate.js';
import { toLinearColors } from '../colors.js';
import type { Geometry } from '../geometry.js';
import { GrowingArray } from '../growing-array.js';
import type { ModelSource } from '../model-source.js';
import { isFiniteFace, zeroNonFinite } from '../non-finite.js';
import type { Scanner } from '../scanner.js';
import { materialName } from './names.js';
import { Polypaint } from './polypaint.js';

const slash = 0x2f;

/** Statements that aren't drawn, and what each makes. */
const undrawn = Object.entries({ p: 'points', l: 'lines', curv: 'curves', call: 'the files named by "call"' });

/** One of the three lists that a face's corners point into: positions, texture coordinates or normals. */
class List {
  /** How many of its lines have been passed, which is where a negative index counts back from. */
  passed = 0;
  /** How many have been read: more than `passed` once a face has made the parser read ahead. */
  size = 0;
  readonly corners = new GrowingArray(Uint32Array);
  readonly indices = new GrowingArray(Uint32Array);

  constructor(readonly noun: string) {}
}

/** Reads an OBJ file's geometry, and the names of the materials that it asks for. */
export class ObjParser {
  private readonly vertices = new GrowingArray(Float64Array);
  private readonly colors = new GrowingArray(Float32Array);
  // These two start with a blank entry, for the corners that have none.
  private readonly coords = new GrowingArray(Float32Array);
  private readonly normals = new GrowingArray(Float64Array);
  private readonly vertexList = new List('vertex');
  private readonly coordList = new List('texture coordinate');
  private readonly normalList = new List('normal');
  private readonly polypaint = new Polypaint();
  private readonly leftOut = new Set<string>();
  private readonly groupStarts: { start: number; group: number }[] = [];
  private readonly groupNumbers = new Map([
    ['', 0],
    ['0', 0],
    ['off', 0],
  ]);
  private hasReadAhead = false;

  constructor(
    private readonly text: Scanner,
    private readonly source: ModelSource,
  ) {
    this.coords.padTo(2, 0);
    this.normals.padTo(3, 0);
  }

  parse(): { geometry: Geometry; libraries: Set<string>; materialNames: Set<string> } {
    const { text } = this;
    const triangles = this.vertexList.indices;
    const [byMaterial, byGroup] = [new PartList(), new PartList()];
    const libraries = new Set<string>();
    let usesMaterials = false;
    for (; text.skipSpace(); text.skipLine()) {
      const list = this.acceptList();
      if (list) {
        if (list.passed++ === list.size) this.readEntry(list);
      } else if (text.accept('f')) this.readFace();
      else if (text.accept('g') || text.accept('o'))
        byGroup.begin(text.restOfLine() || 'default', triangles.length / 3);
      else if (text.accept('mtllib')) libraries.add(text.restOfLine());
      else if (text.accept('usemtl')) {
        byMaterial.begin(materialName(text.restOfLine()), triangles.length / 3);
        usesMaterials = true;
      } else if (text.accept('s')) this.beginSmoothingGroup();
      else this.readRareStatement();
    }
    for (const what of this.leftOut) this.source.leaveOut(what);
    if (text.hasNonFinite) zeroNonFinite(this.vertices.finish());

    const parts = (usesMaterials ? byMaterial : byGroup).finish(triangles.length / 3);
    const geometry: Geometry = { vertices: this.vertices.finish(), triangles: triangles.finish(), parts };
    if (this.colors.length > 0) {
      this.colors.padTo(this.vertices.length, 1);
      geometry.colors = toLinearColors(this.colors.finish());
    }
    geometry.colors = this.polypaint.apply(geometry.colors, this.vertexList.size);
    if (this.coordList.indices.length > 0) {
      this.coordList.indices.padTo(triangles.length, 0);
      Object.assign(geometry, { textureCoords: this.coords.finish(), textureIndices: this.coordList.indices.finish() });
    }
    if (this.normalList.indices.length > 0) {
      this.normalList.indices.padTo(triangles.length, 0);
      Object.assign(geometry, { normals: this.normals.finish(), normalIndices: this.normalList.indices.finish() });
    }
    Object.assign(geometry, this.smoothing());
    libraries.delete('');
    return {
      geometry,
      libraries,
      materialNames: new Set(usesMaterials ? parts.map((part) => part.name) : ['default']),
    };
  }

  private beginSmoothingGroup(): void {
    const name = this.text.hasMore() ? this.text.word().toLowerCase() : '';
    if (!this.groupNumbers.has(name)) this.groupNumbers.set(name, this.groupNumbers.size);
    const start = this.vertexList.indices.length / 3;
    if (this.groupStarts.at(-1)?.start === start) this.groupStarts.pop();
    this.groupStarts.push({ start, group: this.groupNumbers.get(name) as number });
  }

  /** In a file that has `s` lines, smoothing is off until the first. */
  private smoothing(): Pick<Geometry, 'smooth' | 'smoothingGroups'> {
    const starts = this.groupStarts;
    if (starts.length === 0) return {};
    if (starts.every(({ group }) => group === 0)) return { smooth: false };
    if (starts[0].start === 0 && starts.every(({ group }) => group === starts[0].group)) return { smooth: true };
    const smoothingGroups = new Uint32Array(this.vertexList.indices.length / 3);
    for (const [index, { start, group }] of starts.entries())
      smoothingGroups.fill(group, start, starts[index + 1]?.start);
    return { smoothingGroups };
  }

  private readRareStatement(): void {
    const { text } = this;
    text.refuseNoBreakSpace();
    if (text.accept('#mrgb')) this.polypaint.add(text.restOfLine(2 ** 28), this.vertexList.passed);
    else if (text.accept('surf')) text.fail('free-form surfaces are not drawn. Export the model as polygons');
    else for (const [keyword, what] of undrawn) if (text.accept(keyword)) this.leftOut.add(what);
  }

  private acceptList(): List | undefined {
    const { text } = this;
    if (text.accept('v')) return this.vertexList;
    if (text.accept('vt')) return this.coordList;
    return text.accept('vn') ? this.normalList : undefined;
  }

  private readEntry(list: List): void {
    const { text } = this;
    if (++list.size > activeLimits.vertices) checkLimit('vertices', list.size, `vertices in ${text.name}`);
    if (list === this.vertexList) {
      this.vertices.push3(text.coordinate(), text.coordinate(), text.coordinate());
      if (text.hasMore()) this.readColor();
    } else if (list === this.coordList) {
      this.coords.push(text.numberOrNaN());
      this.coords.push(1 - (text.numberOrNaN() || 0)); // OBJ's v runs up the image.
    } else {
      this.normals.push3(text.numberOrNaN(), text.numberOrNaN(), text.numberOrNaN());
    }
  }

  /** Three more numbers after a position are a colour. One alone is a weight, which only curves use. */
  private readColor(): void {
    const { text, colors } = this;
    const red = text.numberOrNaN();
    const green = text.numberOrNaN();
    const blue = text.numberOrNaN();
    if (!Number.isFinite(red + green + blue)) return;
    colors.padTo(this.vertices.length - 3, 1);
    colors.push3(red, green, blue);
  }

  private readFace(): void {
    const { text, vertexList, coordList, normalList } = this;
    const start = text.at;
    vertexList.corners.length = coordList.corners.length = normalList.corners.length = 0;
    for (let corner = 0; text.hasMore(); corner++) {
      vertexList.corners.push(this.resolve(vertexList, text.integer(), start) - 1);
      if (text.acceptByte(slash)) this.readOptionalIndex(coordList, corner, start);
      if (text.acceptByte(slash)) this.readOptionalIndex(normalList, corner, start);
      if (!text.atWordEnd()) text.expected('a corner such as 7, 7/2, 7/2/5 or 7//5');
    }
    const count = vertexList.corners.length;
    if (count < 3 && !text.skipSpace()) text.fail('the file is cut short: its last face has too few corners', start);
    if (count < 3) {
      text.at = start;
      if (count > 0) this.leftOut.add(count === 1 ? 'points' : 'lines');
    } else if (text.hasNonFinite && !isFiniteFace(this.vertices.data, vertexList.corners.data, count)) {
      this.source.skipNonFinite(1);
      return;
    }

    const cut = triangulate(this.vertices.data, vertexList.corners.data, count);
    const written = vertexList.indices.length;
    this.addCorners(vertexList, cut, written, count);
    if (coordList.corners.length > 0) this.addCorners(coordList, cut, written, count);
    if (normalList.corners.length > 0) this.addCorners(normalList, cut, written, count);
    if (written > 3 * activeLimits.triangles) checkLimit('triangles', written / 3, `triangles in ${text.name}`);
  }

  private addCorners({ corners, indices }: List, cut: readonly number[], written: number, count: number): void {
    corners.padTo(count, 0);
    indices.padTo(written, 0);
    const { data } = corners;
    for (let i = 0; i < cut.length; i += 3) indices.push3(data[cut[i]], data[cut[i + 1]], data[cut[i + 2]]);
  }

  /** Some exporters write 0, or an index into a list that they leave out, to mean none. */
  private readOptionalIndex(list: List, corner: number, faceStart: number): void {
    const index = this.text.integer();
    if (index > list.size) this.readAhead();
    if (!index || list.size === 0) return;
    list.corners.padTo(corner, 0);
    list.corners.push(this.resolve(list, index, faceStart));
  }

  /** Gives a position in the list, counting from 1. */
  private resolve(list: List, index: number, faceStart: number): number {
    if (index > list.size) this.readAhead();
    const position = index < 0 ? list.passed + index + 1 : index;
    if (position >= 1 && position <= list.size) return position;
    if (Number.isNaN(index)) this.text.expected('a whole number');
    const range = list.size > 0 ? `they are numbered from 1 to ${list.size}` : 'the file has none';
    return this.text.fail(`a face uses ${list.noun} ${index}, but ${range}`, faceStart);
  }

  /** A face may come before its vertices, and cannot be cut into triangles without them. */
  private readAhead(): void {
    if (this.hasReadAhead) return;
    this.hasReadAhead = true;
    const { text } = this;
    const { at } = text;
    for (text.skipLine(); text.skipSpace(); text.skipLine()) {
      const list = this.acceptList();
      if (list) this.readEntry(list);
    }
    text.at = at;
  }
}
