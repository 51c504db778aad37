// Text is made from megabytes of floats a frame, which are garbage at once. V8 answers so much allocation outside its
// heap with full collections, so a caller that has finished with a frame's arrays can hand them back.

const MAX_SPARES = 4;
const MAX_LENGTH = 2 ** 20;

const spares: Float32Array[] = [];

/** The caller must own each array, and never read it again. */
export function recycle(...arrays: (Float32Array | undefined)[]): void {
  for (const array of arrays) if (array && array.length <= MAX_LENGTH) spares.unshift(array);
  spares.splice(MAX_SPARES);
}

/** A copy, in a spare array if there is one of that length. */
export function copyFloats(floats: Float32Array): Float32Array {
  const index = spares.findIndex(({ length }) => length === floats.length);
  if (index < 0) return floats.slice();
  const [spare] = spares.splice(index, 1);
  spare.set(floats);
  return spare;
}
