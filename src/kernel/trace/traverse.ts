import { directionToLocal, Instance } from '../bvh/instance';
import { Child, ChildKind, childAt, kindOf, Leaf, Node, open } from '../bvh/node';
import { none, strideOf } from '../maths/memory';
import { splat, sub, Vec } from '../maths/vector';
import { unseenTraits } from './any-hit';
import { beginQuery, Query } from './query';
import { aimRay, Ray } from './ray';
import { entryDistances, exitDistances, prefetchRunnerUp, pushChildren, startsBeyond } from './slabs';
import { intersectLeaf } from './triangle';

/** Finds the first surface within `tMax` that the query's filter accepts. Gives true if that ended an any-hit query. */
export function trace(root: Child, origin: Vec, direction: Vec, tMax: f32, query: Query, stack: usize): bool {
  beginQuery(query, origin, tMax);
  if (kindOf(root) === ChildKind.Instance) return enter(open<Instance>(root), origin, direction, query, stack);
  return root !== 0 && traverse(root, none<Instance>(), origin, direction, query, stack);
}

/** Carries a ray into a mesh's own space. The direction keeps its new length, so distances mean the same there. */
export function enter(instance: Instance, origin: Vec, direction: Vec, query: Query, stack: usize): bool {
  if (instance.commonTraits & query.frontTraits & unseenTraits(query, instance)) return false;
  const localOrigin = directionToLocal(instance, sub(origin, instance.position));
  return traverse(instance.geometry.root, instance, localOrigin, directionToLocal(instance, direction), query, stack);
}

/** Walks one ray down a BVH, nearest child first. The same walk serves the TLAS and each BLAS. */
export function traverse(
  root: Child,
  instance: Instance,
  origin: Vec,
  direction: Vec,
  query: Query,
  stack: usize,
): bool {
  const ray = changetype<Ray>(stack);
  aimRay(ray, origin, direction);
  const bottom = stack + strideOf<Ray>();
  let top = bottom;
  let child = root;
  while (true) {
    if (kindOf(child) === ChildKind.Node) {
      const node = changetype<Node>(child);
      const entry = entryDistances(node, ray);
      const missed = i32x4.gt_s(entry, exitDistances(node, ray, splat(query.limit)));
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
      if (intersectLeaf(open<Leaf>(child), instance, ray, query) && query.anyHit) return true;
    } else if (enter(open<Instance>(child), ray.origin, ray.direction, query, top)) return true;
    do {
      if (top === bottom) return false;
      top -= sizeof<Child>();
    } while (startsBeyond(top, query.limit));
    child = load<Child>(top);
  }
}
