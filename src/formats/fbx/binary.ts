import { checkLimit } from '../../limits.js';
import { canInflateTo, damaged } from '../archives/inflate.js';
import { BinaryParser, type BinaryReader, Unzlib } from '../generated/three/fbx.js';

/** By the letter that a property's type has. */
const arrayTypes = { b: Uint8Array, c: Uint8Array, i: Int32Array, l: BigInt64Array, f: Float32Array, d: Float64Array };
/** Each is inflated whole before it can be measured. */
const CHUNK_SIZE = 0x4000;

/** three's parser, with a bound on what its arrays may inflate to. */
export class BoundedParser extends BinaryParser {
  private numberCount = 0;

  constructor(private readonly name: string) {
    super();
  }

  override parseProperty(reader: BinaryReader): unknown {
    const { dv: view, offset } = reader;
    const Type = arrayTypes[String.fromCharCode(view.getUint8(offset)) as keyof typeof arrayTypes];
    if (!Type) return super.parseProperty(reader);
    const [length, isCompressed, storedSize] = [1, 5, 9].map((at) => view.getUint32(offset + at, true));
    const size = length * Type.BYTES_PER_ELEMENT;
    const stored = new Uint8Array(view.buffer, offset + 13, isCompressed ? storedSize : size);
    reader.offset += 13 + stored.length;
    if (!canInflateTo(size, stored.length)) throw damaged(this.name);
    checkLimit('vertices', length, `numbers in one array of ${this.name}`);
    this.numberCount += length;
    // The loader keeps every number as a double.
    checkLimit('inflatedBytes', 8 * this.numberCount, `bytes inflated from ${this.name}`);

    const typed = new Type((isCompressed ? this.inflate(stored, size) : stored.slice()).buffer as ArrayBuffer);
    const numbers: number[] = [];
    for (let i = 0; i < length; i++) numbers.push(Number(typed[i]));
    return numbers;
  }

  private inflate(stored: Uint8Array, size: number): Uint8Array {
    const bytes = new Uint8Array(size);
    let filled = 0;
    const stream = new Unzlib((data) => {
      if (filled + data.length > size) throw damaged(this.name);
      bytes.set(data, filled);
      filled += data.length;
    });
    for (let at = 0; size > 0 && at < stored.length; at += CHUNK_SIZE) {
      stream.push(stored.subarray(at, at + CHUNK_SIZE), at + CHUNK_SIZE >= stored.length);
    }
    if (filled < size) throw damaged(this.name);
    return bytes;
  }
}
