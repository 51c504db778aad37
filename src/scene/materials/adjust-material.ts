// A material whose base is "file" changes only the keys that it gives, in whatever material each part came with.
import { definedOnly } from '../../check/keys.js';
import type { CheckedMaterial } from '../schema/material.js';
import type { ResolvedMaterial } from '../snapshot.js';

export const FILE_BASE = 'file';

/** For each such material, a function that gives what it makes of a part's own. */
export const adjusters = new WeakMap<ResolvedMaterial, (own: CheckedMaterial) => ResolvedMaterial>();

export function adjusted(own: CheckedMaterial, changes: CheckedMaterial): CheckedMaterial {
  // A file calls any solid material opaque, which would make a new opacity do nothing.
  const isFaded = (changes.opacity ?? 1) !== 1;
  return { ...own, ...(isFaded && { alphaMode: 'blend' }), ...definedOnly(changes) };
}
