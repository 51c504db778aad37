import { MeshrayError } from '../../error.js';
import { viewOf } from '../bytes.js';
import type { GrowingArray } from '../growing-array.js';
import type { Scanner } from '../scanner.js';
import { type Element, type Property, Type, typeSizes } from './header.js';

type Indices = GrowingArray<Uint32Array>;

/** The data of a PLY file, one number at a time, whether it is text or binary. */
export abstract class Values {
  constructor(readonly cursor: Scanner) {}

  abstract read(type: Type): number;
  /**
   * A short cut through the commonest rows, those that are nothing but a `list` of three indices below `vertexCount`.
   * It adds up to `max` of them to `triangles` and says how many. From the first other row on, `read` takes over.
   */
  abstract readTriangles(list: Property, vertexCount: number, max: number, triangles: Indices): number;
  abstract fail(problem: string): never;
  /** The fewest bytes that a value can take. */
  protected abstract sizeOf(type: Type): number;

  /** Fails if `value` came from a word that is no number, and not even a spelling of NaN. */
  checkWord(_value: number, _vertex: number): void {}
  startRow(): void {}
  endRow(): void {}

  /** Refuses a count that the rest of the file cannot hold, before anything is allocated for it. */
  checkRoom({ name, count, properties }: Element): void {
    const rowSize = properties.reduce((size, { type, lengthType }) => size + this.sizeOf(lengthType ?? type), 0);
    // The last line of a text file needs no ending.
    if (count * rowSize <= this.cursor.bytes.length - this.cursor.at + 1) return;
    this.cursor.at = this.cursor.bytes.length;
    this.fail(`the file is cut short: its header promises ${count} of "${name}"`);
  }

  readLength(lengthType: Type): number {
    const length = this.read(lengthType);
    if (!Number.isInteger(length) || length < 0) this.fail(`a list cannot have ${length} entries`);
    return length;
  }

  skip({ type, lengthType }: Property): void {
    for (let left = lengthType === undefined ? 1 : this.readLength(lengthType); left > 0; left--) this.read(type);
  }
}

/** Text with a row to a line, which lets a short row be found where it is. */
export class TextValues extends Values {
  /** The numbers of the current line that have been parsed, and how many of them have been handed out. */
  private readonly line = new Float64Array(256);
  private parsed = 0;
  private taken = 0;

  read(): number {
    if (this.taken === this.parsed) this.parseMore();
    return this.line[this.taken++];
  }

  readTriangles(_: Property, vertexCount: number, max: number, triangles: Indices): number {
    const { cursor } = this;
    let rows = 0;
    for (let { at } = cursor; rows < max; rows++, at = cursor.at) {
      cursor.skipSpace();
      const isTriangle = cursor.smallWhole() === 3;
      const a = cursor.smallWhole();
      const b = cursor.smallWhole();
      const c = cursor.smallWhole();
      if (!isTriangle || (a | b | c) < 0 || Math.max(a, b, c) >= vertexCount) {
        cursor.at = at;
        break;
      }
      triangles.push3(a, b, c);
      cursor.skipLine();
    }
    return rows;
  }

  override checkWord(value: number, vertex: number): void {
    if (Number.isNaN(value)) this.fail(`a coordinate of vertex ${vertex} is not a number`);
  }

  override startRow(): void {
    this.cursor.skipSpace();
    this.parseMore();
  }

  private parseMore(): void {
    this.taken = 0;
    this.parsed = this.cursor.numbers(this.line, 0, this.line.length);
    if (this.parsed === 0) this.cursor.expected('another number');
  }

  override endRow(): void {
    this.cursor.skipLine();
  }

  fail(problem: string): never {
    return this.cursor.fail(problem);
  }

  protected sizeOf(): number {
    return 2;
  }
}

/** Text whose line breaks fall anywhere, as the format allows. */
export class WrappedValues extends TextValues {
  override read(): number {
    if (!this.cursor.skipSpace() || !this.cursor.hasMore()) this.cursor.expected('another number');
    return this.cursor.numberOrNaN();
  }

  override readTriangles(): number {
    return 0;
  }

  override startRow(): void {}
  override endRow(): void {}
}

export class BinaryValues extends Values {
  private readonly view: DataView;

  constructor(
    cursor: Scanner,
    private readonly littleEndian: boolean,
  ) {
    super(cursor);
    this.view = viewOf(cursor.bytes);
  }

  read(type: Type): number {
    const { cursor, view, littleEndian } = this;
    const { at } = cursor;
    if (at + typeSizes[type] > cursor.bytes.length) this.fail('the file is cut short');
    cursor.at = at + typeSizes[type];
    switch (type) {
      case Type.Float32:
        return view.getFloat32(at, littleEndian);
      case Type.Int32:
        return view.getInt32(at, littleEndian);
      case Type.Uint8:
        return view.getUint8(at);
      case Type.Uint32:
        return view.getUint32(at, littleEndian);
      case Type.Float64:
        return view.getFloat64(at, littleEndian);
      case Type.Int8:
        return view.getInt8(at);
      case Type.Int16:
        return view.getInt16(at, littleEndian);
      case Type.Uint16:
        return view.getUint16(at, littleEndian);
    }
  }

  readTriangles({ type, lengthType }: Property, vertexCount: number, max: number, triangles: Indices): number {
    if (lengthType !== Type.Uint8 || (type !== Type.Int32 && type !== Type.Uint32)) return 0;
    const { cursor, view, littleEndian } = this;
    const rowSize = 1 + 3 * 4;
    let rows = 0;
    for (let { at } = cursor; rows < max && at + rowSize <= cursor.bytes.length; rows++, at += rowSize) {
      const a = view.getInt32(at + 1, littleEndian);
      const b = view.getInt32(at + 5, littleEndian);
      const c = view.getInt32(at + 9, littleEndian);
      if (view.getUint8(at) !== 3 || (a | b | c) < 0 || Math.max(a, b, c) >= vertexCount) break;
      triangles.push3(a, b, c);
    }
    cursor.at += rows * rowSize;
    return rows;
  }

  fail(problem: string): never {
    throw new MeshrayError(`${this.cursor.name}: at byte ${this.cursor.at}, ${problem}`);
  }

  protected sizeOf(type: Type): number {
    return typeSizes[type];
  }
}
