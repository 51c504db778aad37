// How a scene crosses between threads. A structured clone would lose its classes and side tables, and would be rebuilt
// in one long stall. A tape is a program for a stack machine, like Python's pickle, and can be run a little at a time.
import { Mesh } from '../mesh/mesh.js';
import { wholeState } from '../mesh/mesh-data.js';
import { Footprint } from '../scene/framing/footprint.js';
import { Scene } from '../scene/scene.js';

export interface Tape {
  /** Each `Op`, then its operand. */
  code: Float64Array;
  /** All the distinct strings, end to end. */
  text: string;
  buffers: ArrayBuffer[];
}

/** Each pushes one value, unless it says otherwise. */
export enum Op {
  /** The operand is an index into `constants`. */
  Constant,
  Number,
  /** Takes that many characters of the text. */
  String,
  /** Pops that many items. A Map's are its keys and values in turn. */
  Array,
  Set,
  Map,
  /** Pops a list of that many keys, and a value for each. */
  Object,
  /** Pops a buffer's index, an offset and a length. The operand is an index into `arrayTypes`. */
  View,
  /** Pops the state of one of the `classes`. */
  Instance,
  /** Pops what a function returned. */
  Thunk,
  /** Gives the top value the next number, and pushes nothing. */
  Remember,
  Recall,
  /** Pops a side table's name and an entry for the value under them, and pushes nothing. */
  Annotate,
}

export const constants: unknown[] = [undefined, null, false, true];

export const arrayTypes: (new (buffer: ArrayBuffer, offset: number, length: number) => ArrayBufferView)[] = [
  Float64Array,
  Float32Array,
  Uint32Array,
  Int32Array,
  Uint16Array,
  Int16Array,
  Uint8Array,
  Uint8ClampedArray,
  Int8Array,
  Float16Array,
  BigInt64Array,
  BigUint64Array,
];

interface Class {
  type: abstract new (...parameters: never[]) => object;
  save(instance: never): object;
  restore(state: never): object;
}

/** The classes that a scene may hold. All else in it must be plain data. */
export const classes: Class[] = [
  { type: Mesh, save: (mesh: Mesh) => mesh[wholeState](), restore: Mesh[wholeState] },
  { type: Scene, save: (scene: Scene) => ({ ...scene }), restore: (state) => Object.assign(new Scene(), state) },
  {
    type: Footprint,
    save: (footprint: Footprint) => ({ ...footprint }),
    restore: (state) => Object.assign(Object.create(Footprint.prototype), state),
  },
];
