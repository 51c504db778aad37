import { absolute, largest, scale, splat, splatX, splatY, splatZ, sub, Vec } from '../maths/vector';
import { Child, ChildKind, childAt, kindOf, Leaf, Node, open } from '../tree/node';
import { directionToLocal, Instance } from '../world';
import {
  entryDistances,
  exitDistances,
  FAR_SLACK,
  farSide,
  nearSide,
  pushChildren,
  reciprocal,
  startsBeyond,
} from './boxes';
import { Hit } from './hit';
import { EDGE_ERROR, intersectLeaf } from './triangle';

/** Finds the nearest surface within `reach` or, if `anyWillDo`, stops at the first that it meets. */
export function trace(
  root: Child,
  origin: Vec,
  direction: Vec,
  reach: f32,
  anyWillDo: bool,
  hit: Hit,
  stack: usize,
): bool {
  hit.distance = reach;
  hit.face = 0;
  if (kindOf(root) === ChildKind.Instance) enter(open<Instance>(root), origin, direction, anyWillDo, hit, stack);
  else if (root) traverse(root, changetype<Instance>(0), origin, direction, anyWillDo, hit, stack);
  return hit.face !== 0;
}

/** Carries a ray into a mesh's own space. The direction keeps its new length, so distances mean the same there. */
function enter(instance: Instance, origin: Vec, direction: Vec, anyWillDo: bool, hit: Hit, stack: usize): void {
  const localOrigin = directionToLocal(instance, sub(origin, instance.position));
  traverse(instance.geometry.root, instance, localOrigin, directionToLocal(instance, direction), anyWillDo, hit, stack);
}

/** Walks one ray down a tree, nearest child first. The same walk serves the tree of instances and each mesh's. */
export function traverse(
  root: Child,
  instance: Instance,
  origin: Vec,
  direction: Vec,
  anyWillDo: bool,
  hit: Hit,
  stack: usize,
): void {
  const originX = splatX(origin);
  const originY = splatY(origin);
  const originZ = splatZ(origin);
  const inverse = reciprocal(direction);
  const farInverse = scale(inverse, FAR_SLACK);
  const nearX = nearSide(direction, 0);
  const nearY = nearSide(direction, 1);
  const nearZ = nearSide(direction, 2);
  const inverseX = splatX(inverse);
  const inverseY = splatY(inverse);
  const inverseZ = splatZ(inverse);
  const farInverseX = splatX(farInverse);
  const farInverseY = splatY(farInverse);
  const farInverseZ = splatZ(farInverse);
  const error = splat(largest(absolute(direction)) * EDGE_ERROR);
  let top = stack;
  let child = root;
  while (true) {
    if (kindOf(child) === ChildKind.Node) {
      const node = changetype<Node>(child);
      const entry = entryDistances(node, nearX, nearY, nearZ, originX, originY, originZ, inverseX, inverseY, inverseZ);
      const exit = exitDistances(
        node,
        farSide(nearX),
        farSide(nearY),
        farSide(nearZ),
        originX,
        originY,
        originZ,
        farInverseX,
        farInverseY,
        farInverseZ,
        splat(hit.distance),
      );
      const missed = i32x4.gt_s(entry, exit);
      const entered = i32x4.bitmask(missed) ^ 15;
      if (entered) {
        if (!(entered & (entered - 1))) {
          child = childAt(node, ctz(entered));
          continue;
        }
        top = pushChildren(top, node, entry, missed);
      }
    } else if (kindOf(child) === ChildKind.Leaf) {
      const found = intersectLeaf(
        open<Leaf>(child),
        instance,
        originX,
        originY,
        originZ,
        splatX(direction),
        splatY(direction),
        splatZ(direction),
        error,
        hit,
      );
      if (found && anyWillDo) return;
    } else {
      enter(open<Instance>(child), origin, direction, anyWillDo, hit, top);
      if (anyWillDo && hit.face) return;
    }
    do {
      if (top === stack) return;
      top -= sizeof<Child>();
    } while (startsBeyond(top, hit.distance));
    child = load<Child>(top);
  }
}
