import { checkLimit } from '../../limits.js';
import type { Buffers } from './buffers.js';
import type { Field } from './field.js';

export type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

/** `count` entries of `size` numbers each. The data may be the file's own bytes, so it is never changed. */
export interface Accessor {
  data: Numbers;
  size: number;
  count: number;
  field: Field;
}

interface ComponentType {
  Array: {
    BYTES_PER_ELEMENT: number;
    new (length: number): Numbers;
    new (buffer: ArrayBuffer, offset: number, length: number): Numbers;
  };
  /** The value that stands for 1 when normalised. */
  one: number;
  /** Its name in the Draco decoder. */
  draco: `DT_${'INT8' | 'UINT8' | 'INT16' | 'UINT16' | 'UINT32' | 'FLOAT32'}`;
}

const componentTypes: Record<number, ComponentType> = {
  5120: { Array: Int8Array, one: 127, draco: 'DT_INT8' },
  5121: { Array: Uint8Array, one: 255, draco: 'DT_UINT8' },
  5122: { Array: Int16Array, one: 32767, draco: 'DT_INT16' },
  5123: { Array: Uint16Array, one: 65535, draco: 'DT_UINT16' },
  5125: { Array: Uint32Array, one: 2 ** 32 - 1, draco: 'DT_UINT32' },
  5126: { Array: Float32Array, one: 1, draco: 'DT_FLOAT32' },
};
const sizes = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export const componentTypeOf = (owner: Field) => owner.get('componentType').choose(componentTypes);

export async function readAccessor(field: Field, buffers: Buffers): Promise<Accessor> {
  const { accessor, hasData } = await readDense(field, buffers);
  const sparse = field.get('sparse').exists && (await readSparse(field, buffers));
  if (hasData && !sparse) return accessor;
  const { size, count } = accessor;
  buffers.spend(size * count * accessor.data.BYTES_PER_ELEMENT, field);
  const data = hasData
    ? accessor.data.slice()
    : new (accessor.data.constructor as ComponentType['Array'])(size * count);
  if (sparse) {
    const { indices, values } = sparse;
    for (let i = 0; i < indices.length; i++) {
      for (let k = 0; k < size; k++) data[indices[i] * size + k] = values[i * size + k];
    }
  }
  return { ...accessor, data };
}

/** An accessor without its sparse changes. With no buffer view it is all zeros, and its `data` is left empty. */
export async function readDense(field: Field, buffers: Buffers): Promise<{ accessor: Accessor; hasData: boolean }> {
  const [size, count] = [field.get('type').choose(sizes), field.get('count').integer()];
  checkLimit('vertices', count, `entries in ${field.location}`);
  const type = componentTypeOf(field);
  const hasData = field.get('bufferView').exists;
  const raw = hasData ? await readEntries(field, type, size, count, buffers) : new type.Array(0);
  if (isNormalized(field)) buffers.spend(4 * raw.length, field);
  return { accessor: { data: toAccessor(field, raw, size).data, size, count, field }, hasData };
}

/** The entries that a sparse accessor replaces, and their values. */
export async function readSparse(field: Field, buffers: Buffers) {
  const sparse = field.get('sparse');
  if (!sparse.exists) return undefined;
  const [size, count] = [field.get('type').choose(sizes), field.get('count').integer()];
  const changes = sparse.get('count').integer();
  const indices = await readEntries(sparse.get('indices'), componentTypeOf(sparse.get('indices')), 1, changes, buffers);
  const values = await readEntries(sparse.get('values'), componentTypeOf(field), size, changes, buffers);
  buffers.spend(8 * values.length, sparse);
  const stray = indices.find((index) => !(index >>> 0 === index && index < count));
  if (stray !== undefined) sparse.fail(`it changes entry ${stray} of only ${count}`);
  return { indices, values: toAccessor(field, values, size).data };
}

const isNormalized = (field: Field) => field.get('normalized').value === true;

/** Wraps raw components, and turns normalised ones into fractions. */
export function toAccessor(field: Field, raw: Numbers, size: number): Accessor {
  let data = raw;
  if (isNormalized(field)) {
    const { one } = componentTypeOf(field);
    data = new Float32Array(raw.length);
    for (let i = 0; i < raw.length; i++) data[i] = Math.max(raw[i] / one, -1);
  }
  return { data, size, count: data.length / size, field };
}

/** Fails unless the accessor has at least `count` entries, of one of the `sizes`. */
export function checkShape(accessor: Accessor, count: number, ...sizes: number[]): Accessor {
  const { field, size } = accessor;
  if (!sizes.includes(size)) field.fail(`its entries have ${size} numbers, but ${sizes.join(' or ')} are needed`);
  if (accessor.count < count) field.fail(`it has ${accessor.count} entries, but ${count} are needed`);
  return accessor;
}

async function readEntries(owner: Field, type: ComponentType, size: number, count: number, buffers: Buffers) {
  const view = owner.get('bufferView').follow('bufferViews');
  const whole = await buffers.view(view);
  const entrySize = size * type.Array.BYTES_PER_ELEMENT;
  const stride = view.get('byteStride').integer(0) || entrySize;
  if (stride < entrySize) view.get('byteStride').fail(`${stride} is too short for entries of ${entrySize} bytes`);
  const start = owner.get('byteOffset').integer(0);
  const end = start + Math.max(0, (count - 1) * stride + entrySize);
  if (end > whole.length) owner.fail(`its ${count} entries run to byte ${end} of a buffer view of ${whole.length}`);

  let bytes = whole.subarray(start, end);
  if (stride !== entrySize || bytes.byteOffset % type.Array.BYTES_PER_ELEMENT !== 0) {
    buffers.spend(count * entrySize, owner);
    const packed = new Uint8Array(count * entrySize);
    for (let from = 0, to = 0; to < packed.length; from += stride) {
      for (let i = 0; i < entrySize; i++) packed[to++] = bytes[from + i];
    }
    bytes = packed;
  }
  return new type.Array(bytes.buffer as ArrayBuffer, bytes.byteOffset, count * size);
}
