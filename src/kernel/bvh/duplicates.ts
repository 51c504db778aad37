import { exists, nth } from '../maths/memory';
import { isSame } from '../maths/vector';
import { Bvh } from './bvh';
import { cornerOf, Instance, partOf } from './instance';
import { indexOf } from './primitives';
import { Box, Run } from './sah';

// No BVH can part things that lie in the very same place, so a ray that meets one would have to test them all.

/** Smaller piles are left whole, as decals lie on one another on purpose. A box is compared with at most this many. */
const PILE = 32;

function isSameInstance(a: Instance, b: Instance): bool {
  const isTurnedAlike =
    isSame(a.toWorldX, b.toWorldX) && isSame(a.toWorldY, b.toWorldY) && isSame(a.toWorldZ, b.toWorldZ);
  // The top one hides the rest, unless it is see-through.
  const looksAlike = a.materials === b.materials || (a.isOpaque && b.isOpaque);
  return a.geometry === b.geometry && isSame(a.position, b.position) && isTurnedAlike && looksAlike;
}

function isDuplicate(bvh: Bvh, a: Box, b: Box): bool {
  if (!isSame(a.min, b.min) || !isSame(a.max, b.max)) return false;
  if (!exists(bvh.geometry)) return isSameInstance(nth(bvh.instances, indexOf(a)), nth(bvh.instances, indexOf(b)));
  if (partOf(bvh.geometry, indexOf(a)) !== partOf(bvh.geometry, indexOf(b))) return false;
  for (let corner = 0; corner < 3; corner++) {
    if (!isSame(cornerOf(bvh.geometry, indexOf(a), corner), cornerOf(bvh.geometry, indexOf(b), corner))) return false;
  }
  return true;
}

/** If a run is a big pile of boxes with one centre, keeps only the last of each thing in it, which lies on top. */
export function dropDuplicates(bvh: Bvh, run: Run): void {
  if (run.count <= PILE || !isSame(run.centerMin, run.centerMax)) return;
  let kept = 0;
  for (let i = 0; i < run.count; i++) {
    const box = nth(run.first, i);
    let other = 0;
    while (other < min(kept, PILE) && !isDuplicate(bvh, box, nth(run.first, other))) other++;
    if (other < min(kept, PILE)) {
      if (indexOf(box) > indexOf(nth(run.first, other))) nth(run.first, other).min = box.min;
      continue;
    }
    nth(run.first, kept).min = box.min;
    nth(run.first, kept++).max = box.max;
  }
  if (kept < run.count) bvh.lacksDuplicates = 1;
  run.count = kept;
}
