// USD's binary form, by OpenUSD's crateFile.cpp and crateDataTypes.h.
import { getOrMake } from '../../cached.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { USDCParser, type ValueRep } from '../generated/three/usd.js';
import type { Arc } from './layer.js';

enum Type {
  Quatd = 16,
  Quath = 18,
  Vec2d = 19,
  Vec2h = 21,
  Vec3d = 23,
  Vec3h = 25,
  Vec4d = 27,
  Vec4h = 29,
  Dictionary = 31,
  ReferenceListOp = 35,
  Payload = 47,
  StringVector = 50,
  ValueBlock = 51,
  PayloadListOp = 55,
}

/** How many numbers each has, of those that three lacks as arrays or as single values. */
const doubles: Partial<Record<Type, number>> = { [Type.Vec2d]: 2, [Type.Vec3d]: 3, [Type.Vec4d]: 4, [Type.Quatd]: 4 };
const halves: Partial<Record<Type, number>> = { [Type.Vec2h]: 2, [Type.Vec3h]: 3, [Type.Vec4h]: 4, [Type.Quath]: 4 };
/** The flags of a list operation's lists, in the order that they are stored. */
enum List {
  Explicit = 2,
  Added = 4,
  Prepended = 32,
  Appended = 64,
}

/** three's parser, with composition arcs, and with a bound on what it may inflate to. */
export class CrateParser extends USDCParser {
  private readonly values = new Map<string, unknown>();
  private numberCount = 0;

  constructor(private readonly name: string) {
    super();
  }

  /** Each section starts with its number of entries. */
  override _readTOC(): void {
    const { major, minor } = this.version;
    if (major === 0 && minor < 5) {
      throw new MeshrayError(`${this.name}: this is USD's crate format 0.${minor}, which is too old. Save it again`);
    }
    super._readTOC();
    for (const section of ['TOKENS', 'STRINGS', 'FIELDS', 'FIELDSETS', 'PATHS', 'SPECS']) {
      this.reader.seek(this.sections[section].start);
      checkLimit('groups', this.reader.readUint64(), `entries in a table of ${this.name}`);
      if (section === 'TOKENS') this.count(this.reader.readUint64() / 8);
    }
  }

  /** Each path leads to its first child and its next sibling. Unless those make a tree, following them may never end. */
  override _buildPathsFromCompressed(paths: Int32Array, names: Int32Array, jumps: Int32Array): void {
    const depths = new Uint16Array(jumps.length);
    const reach = (index: number, depth: number) => {
      if (depths[index] !== 0) throw new RangeError('the paths form no tree');
      checkLimit('nesting', depth, `levels of prims in ${this.name}`);
      depths[index] = depth;
    };
    reach(0, 1);
    for (const [index, jump] of jumps.entries()) {
      if (jump > 0 || jump === -1) reach(index + 1, depths[index] + 1);
      if (jump >= 0) reach(index + Math.max(jump, 1), depths[index]);
    }
    super._buildPathsFromCompressed(paths, names, jumps);
  }

  /** Specs share values, and each is read once. */
  override _readValue(rep: ValueRep): unknown {
    if (rep.typeEnum === Type.ValueBlock || rep.typeEnum === Type.Dictionary) return null;
    return getOrMake(this.values, `${rep.hi} ${rep.lo}`, () => super._readValue(rep));
  }

  override _readScalarValue(type: Type): unknown {
    if (type === Type.StringVector) return this.readList(() => this.readString());
    if (type === Type.Payload) return [this.readArc(type)];
    if (type !== Type.ReferenceListOp && type !== Type.PayloadListOp) {
      return this.readNumbers(type, 1) ?? super._readScalarValue(type);
    }
    const flags = this.reader.readUint8();
    const [explicit, added, prepended, appended] = [List.Explicit, List.Added, List.Prepended, List.Appended].map(
      (list) => (flags & list ? this.readList(() => this.readArc(type)) : []),
    );
    return [...prepended, ...explicit, ...added, ...appended];
  }

  override _readArrayValue(rep: ValueRep): unknown {
    const { reader } = this;
    const length = this.version.minor < 7 ? reader.readUint32() : reader.readUint64();
    checkLimit('vertices', length, `entries in one array of ${this.name}`);
    this.count(length);
    const numbers = this.readNumbers(rep.typeEnum, length);
    if (numbers) return numbers;
    reader.seek(rep.payload);
    return super._readArrayValue(rep);
  }

  private count(numbers: number): void {
    this.numberCount += numbers;
    checkLimit('inflatedBytes', Math.round(8 * this.numberCount), `bytes inflated from ${this.name}`);
  }

  private readNumbers(type: Type, length: number): number[] | undefined {
    const size = doubles[type] ?? halves[type];
    if (!size) return undefined;
    const numbers: number[] = [];
    while (numbers.length < size * length) numbers.push(doubles[type] ? this.reader.readFloat64() : this._readHalf());
    return numbers;
  }

  private readList<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let count = this.reader.readUint64(); count > 0; count--) items.push(readItem());
    return items;
  }

  private readString(): string {
    return this.tokens[this.strings[this.reader.readUint32()]];
  }

  private readArc(type: Type): Arc {
    const { reader } = this;
    const arc = { assetPath: this.readString(), primPath: this.paths[reader.readUint32()] ?? '' };
    // A time offset and scale follow, and then a reference's dictionary of custom data.
    if (type === Type.ReferenceListOp || this.version.minor >= 8) reader.seek(reader.tell() + 16);
    if (type !== Type.ReferenceListOp) return arc;
    this.readList(() => {
      this.readString();
      reader.seek(reader.tell() + reader.readUint64() + 8);
    });
    return arc;
  }
}
