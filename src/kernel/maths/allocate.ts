import { strideOf } from './memory';

// A thread's scratch space is made once, by `new`, in a block that the host lends. Nothing else here allocates.

let next: usize = 0;

export function allocateFrom(address: usize): void {
  next = address;
}

/** `new` calls this. Each allocation is padded, as the host's are. */
export function allocate(bytes: usize): usize {
  const address = next;
  next += (bytes + 31) & ~15;
  return address;
}

/** An array of structs, which hold whatever was there before. */
export function newStructs<T>(count: i32): T {
  return changetype<T>(allocate(strideOf<T>() * count));
}

/** An array of numbers or vectors, likewise. */
export function newArray<T>(count: i32): usize {
  return allocate(sizeof<T>() * count);
}
