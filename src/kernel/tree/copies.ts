import { exists, nth } from '../maths/memory';
import { Vec } from '../maths/vector';
import { cornerOf, Instance } from '../world';
import { indexOf } from './boxes';
import { Tree } from './build';
import { Box, Run } from './split';

// No tree can part things that lie in the very same place, so a ray that meets one would have to test them all.

/** Smaller piles are left whole, as decals lie on one another on purpose. A box is compared with at most this many. */
const PILE = 32;

function isSame(a: Vec, b: Vec): bool {
  return (i32x4.bitmask(f32x4.eq(a, b)) & 7) === 7;
}

function isSameInstance(a: Instance, b: Instance): bool {
  const isTurnedAlike =
    isSame(a.toWorldX, b.toWorldX) && isSame(a.toWorldY, b.toWorldY) && isSame(a.toWorldZ, b.toWorldZ);
  return a.geometry === b.geometry && isSame(a.position, b.position) && isTurnedAlike;
}

function isCopy(tree: Tree, a: Box, b: Box): bool {
  if (!isSame(a.min, b.min) || !isSame(a.max, b.max)) return false;
  if (!exists(tree.geometry)) return isSameInstance(nth(tree.instances, indexOf(a)), nth(tree.instances, indexOf(b)));
  for (let corner = 0; corner < 3; corner++) {
    if (!isSame(cornerOf(tree.geometry, indexOf(a), corner), cornerOf(tree.geometry, indexOf(b), corner))) return false;
  }
  return true;
}

/** If a run is a big pile of boxes with one centre, keeps only one of each thing in it. */
export function dropCopies(tree: Tree, run: Run): void {
  if (run.count <= PILE || !isSame(run.centerMin, run.centerMax)) return;
  let kept = 0;
  for (let i = 0; i < run.count; i++) {
    const box = nth(run.first, i);
    let isNew = true;
    for (let other = 0; isNew && other < min(kept, PILE); other++) isNew = !isCopy(tree, box, nth(run.first, other));
    if (!isNew) continue;
    nth(run.first, kept).min = box.min;
    nth(run.first, kept++).max = box.max;
  }
  run.count = kept;
}
