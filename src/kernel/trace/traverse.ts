import { strideOf } from '../maths/memory';
import { splat, sub, Vec } from '../maths/vector';
import { Child, ChildKind, childAt, kindOf, Leaf, Node, open } from '../tree/node';
import { directionToLocal, Instance } from '../world';
import { entryDistances, exitDistances, prefetchRunnerUp, pushChildren, startsBeyond } from './boxes';
import { Hit } from './hit';
import { aimRay, Ray } from './ray';
import { intersectLeaf } from './triangle';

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
export function enter(instance: Instance, origin: Vec, direction: Vec, anyWillDo: bool, hit: Hit, stack: usize): void {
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
  const ray = changetype<Ray>(stack);
  aimRay(ray, origin, direction);
  const bottom = stack + strideOf<Ray>();
  let top = bottom;
  let child = root;
  while (true) {
    if (kindOf(child) === ChildKind.Node) {
      const node = changetype<Node>(child);
      const entry = entryDistances(node, ray);
      const missed = i32x4.gt_s(entry, exitDistances(node, ray, splat(hit.distance)));
      const entered = i32x4.bitmask(missed) ^ 15;
      if (entered) {
        if (!(entered & (entered - 1))) {
          child = childAt(node, ctz(entered));
          continue;
        }
        top = pushChildren(top, node, entry, missed);
        prefetchRunnerUp(top, ray);
      }
    } else if (kindOf(child) === ChildKind.Leaf) {
      if (intersectLeaf(open<Leaf>(child), instance, ray, hit) && anyWillDo) return;
    } else {
      enter(open<Instance>(child), ray.origin, ray.direction, anyWillDo, hit, top);
      if (anyWillDo && hit.face) return;
    }
    do {
      if (top === bottom) return;
      top -= sizeof<Child>();
    } while (startsBeyond(top, hit.distance));
    child = load<Child>(top);
  }
}
