import { getOrMake, sideTables } from '../cached.js';
import { GrowingArray } from '../formats/growing-array.js';
import { arrayTypes, classes, constants, Op, type Tape } from './tape.js';

/** Smaller arrays are copied into shared buffers, since each buffer that is handed over has a cost of its own. */
const SMALL_BYTES = 2 ** 16;
const SHARED_BYTES = 2 ** 20;

/** What is shared in `value` stays shared. The tape takes over the buffers of its large arrays. */
export function writeTape(value: unknown): Tape {
  const writer = new Writer();
  writer.write(value);
  return { code: writer.code.finish(), text: writer.strings.join(''), buffers: [...writer.buffers.keys()] };
}

class Writer {
  readonly code = new GrowingArray(Float64Array);
  readonly strings: string[] = [];
  readonly buffers = new Map<ArrayBuffer, number>();
  private readonly remembered = new Map<unknown, number>();
  private readonly keyLists = new Map<string, string[]>();
  private readonly tables = [...sideTables];
  private shared = new Uint8Array(0);
  private sharedLength = 0;

  /** Remembering takes most of the time, so what can't be shared is spared it. */
  write(value: unknown, mayBeShared = true): void {
    if (typeof value === 'number') this.emit(Op.Number, value);
    else if (value === undefined || value === null || typeof value === 'boolean') {
      this.emit(Op.Constant, constants.indexOf(value));
    } else if (!mayBeShared && typeof value === 'object') this.writeNew(value, false);
    else if (this.remembered.has(value)) this.emit(Op.Recall, this.remembered.get(value) as number);
    else {
      if (typeof value === 'string') {
        this.strings.push(value);
        this.emit(Op.String, value.length);
      } else this.writeNew(value, true);
      this.remembered.set(value, this.remembered.size);
      this.emit(Op.Remember, 0);
      if (typeof value === 'object') this.annotate(value);
    }
  }

  private writeNew(value: object, mayBeShared: boolean): void {
    if (Array.isArray(value)) {
      for (const item of value) this.write(item, mayBeShared);
      this.emit(Op.Array, value.length);
    } else if (ArrayBuffer.isView(value)) this.writeView(value as Uint8Array<ArrayBuffer>);
    else if (value instanceof Map) {
      for (const entry of value) for (const item of entry) this.write(item);
      this.emit(Op.Map, 2 * value.size);
    } else if (value instanceof Set) {
      for (const item of value) this.write(item);
      this.emit(Op.Set, value.size);
    } else if (isPlain(value)) this.writeFields(value as Record<string, unknown>, mayBeShared);
    else {
      const index = classes.findIndex(({ type }) => value instanceof type);
      if (index < 0) throw new Error(`a ${value.constructor.name} cannot leave the loader thread`);
      this.writeFields(classes[index].save(value as never) as Record<string, unknown>, true);
      this.emit(Op.Instance, index);
    }
  }

  private writeFields(fields: Record<string, unknown>, mayBeShared: boolean): void {
    const keys = Object.keys(fields);
    for (const key of keys) this.write(fields[key], mayBeShared && key !== 'transform');
    this.write(getOrMake(this.keyLists, JSON.stringify(keys), () => keys));
    this.emit(Op.Object, keys.length);
  }

  private writeView(view: Uint8Array<ArrayBuffer>): void {
    let { buffer, byteOffset } = view;
    if (view.byteLength < SMALL_BYTES) {
      if (this.sharedLength + view.byteLength >= this.shared.length) {
        this.shared = new Uint8Array(SHARED_BYTES);
        this.sharedLength = 0;
      }
      this.shared.set(new Uint8Array(buffer, byteOffset, view.byteLength), this.sharedLength);
      [buffer, byteOffset] = [this.shared.buffer, this.sharedLength];
      this.sharedLength += 8 * Math.ceil(view.byteLength / 8);
    }
    this.write(getOrMake(this.buffers, buffer, () => this.buffers.size));
    this.write(byteOffset);
    this.write(view.length);
    this.emit(
      Op.View,
      arrayTypes.findIndex((type) => view instanceof type),
    );
  }

  /** An entry that is a function puts off working out a value, which has to be done now. */
  private annotate(key: object): void {
    for (const [name, table] of this.tables) {
      const entry = table.get(key);
      if (entry === undefined) continue;
      this.write(typeof entry === 'function' ? entry() : entry);
      if (typeof entry === 'function') this.emit(Op.Thunk, 0);
      this.write(name);
      this.emit(Op.Annotate, 0);
    }
  }

  private emit(op: Op, operand: number): void {
    this.code.push(op);
    this.code.push(operand);
  }
}

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
