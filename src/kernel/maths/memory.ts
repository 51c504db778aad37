import { gather, Vec, withW, xOf, yOf, zOf } from './vector';

/** The size of a struct, rounded up so that its vectors stay aligned in an array. */
export function strideOf<T>(): usize {
  return (offsetof<T>() + 15) & ~15;
}

export function addressOf<T>(struct: T): usize {
  return changetype<usize>(struct);
}

/** Indexes an array of structs, given its first. */
export function nth<T>(first: T, index: i32): T {
  return changetype<T>(changetype<usize>(first) + <usize>index * strideOf<T>());
}

/** A struct's index in an array, given the array's first. */
export function indexIn<T>(first: T, struct: T): i32 {
  return <i32>((changetype<usize>(struct) - changetype<usize>(first)) / strideOf<T>());
}

/** No struct: address 0. */
export function none<T>(): T {
  return changetype<T>(0);
}

export function exists<T>(struct: T): bool {
  return changetype<usize>(struct) !== 0;
}

/** Indexes an array of numbers or vectors. */
export function read<T>(array: usize, index: i32): T {
  return load<T>(array + <usize>index * sizeof<T>());
}

export function write<T>(array: usize, index: i32, value: T): void {
  store<T>(array + <usize>index * sizeof<T>(), value);
}

/** Indexes an array of x, y, z floats. Every allocation is padded, so reading a fourth float is safe. */
export function readTriple(array: usize, index: i32): Vec {
  return withW(v128.load(array + <usize>index * 12), 0);
}

export function readPair(array: usize, index: i32): Vec {
  return v128.load64_zero(array + <usize>index * 8);
}

/** The address of a struct's field, for atomic operations and for fields that hold four lanes. */
export function field<T>(struct: T, offset: usize): usize {
  return changetype<usize>(struct) + offset;
}

/** One lane of three consecutive `Four` fields, as a vector. */
export function readLanes(x: usize, lane: i32): Vec {
  const at = x + <usize>lane * 4;
  return gather(v128.load32_zero(at), v128.load32_zero(at, sizeof<v128>()), v128.load32_zero(at, sizeof<v128>() * 2));
}

export function writeLanes(x: usize, lane: i32, v: Vec): void {
  write<f32>(x, lane, xOf(v));
  write<f32>(x + sizeof<v128>(), lane, yOf(v));
  write<f32>(x + sizeof<v128>() * 2, lane, zOf(v));
}
