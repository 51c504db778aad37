import { directionToLocal, Instance } from '../bvh/instance';
import { Child, ChildKind, childAt, kindOf, Leaf, Node, open } from '../bvh/node';
import { addressOf, exists, none, nth } from '../maths/memory';
import {
  absolute,
  add,
  choose,
  dot4,
  max4,
  maxComponent,
  maxLane,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  xOf,
  zero,
} from '../maths/vector';
import { unseenTraits } from './any-hit';
import { Cone, measureCone } from './cone';
import {
  allHaveHit,
  clearHits,
  directionOf,
  localDirectionOf,
  PACKET_SIZE,
  QUADS,
  Quad,
  readHit,
  writeHit,
} from './packet';
import { intersectLeafWithPacket, SharedTerms } from './packet-triangle';
import { beginQuery, Query } from './query';
import { aimCone, Ray } from './ray';
import {
  entryDistances,
  exitDistances,
  prefetchEntered,
  pushChildren,
  startsBeyond,
  straddlingEntryDistances,
  straddlingExitDistances,
} from './slabs';
import { traverse } from './traverse';

/** What `tracePacket` gives when it can't count the triangles touched. */
const MANY = 1 << 10;
/** Rays go on singly where the packet's width would take in about this many triangles, as they then share few. */
const CROWD = 32;
/** Likewise for instances, each of which costs a packet more to enter. */
const INSTANCE_CROWD = 2;

/**
 * Does what `trace` does for a packet: 16 rays from one origin, walked down the BVH as one cone (Wald,
 * Boulos and Shirley, "Ray Tracing Deformable Scenes using Dynamic Bounding Volume Hierarchies", 2007).
 * Gives at least the number of triangles that can be seen inside the cone. If `wantsSole`, it gives up with the hits
 * unfinished as soon as that is more than one.
 */
export function tracePacket(
  root: Child,
  origin: Vec,
  tMax: f32,
  wantsSole: bool,
  packet: Quad,
  query: Query,
  stack: usize,
): i32 {
  clearHits(packet, tMax);
  beginQuery(query, origin, tMax);
  if (kindOf(root) === ChildKind.Instance) return enter(open<Instance>(root), origin, wantsSole, packet, query, stack);
  if (!root) return 0;
  for (let i = 0; i < QUADS; i++) {
    const quad = nth(packet, i);
    quad.localX = quad.x;
    quad.localY = quad.y;
    quad.localZ = quad.z;
  }
  return traversePacket(root, none<Instance>(), origin, wantsSole, packet, query, stack);
}

function enter(instance: Instance, origin: Vec, wantsSole: bool, packet: Quad, query: Query, stack: usize): i32 {
  if (instance.commonTraits & query.frontTraits & unseenTraits(query, instance)) return 0;
  const x = instance.toLocalX;
  const y = instance.toLocalY;
  const z = instance.toLocalZ;
  for (let i = 0; i < QUADS; i++) {
    const quad = nth(packet, i);
    quad.localX = dot4(splatX(x), splatX(y), splatX(z), quad.x, quad.y, quad.z);
    quad.localY = dot4(splatY(x), splatY(y), splatY(z), quad.x, quad.y, quad.z);
    quad.localZ = dot4(splatZ(x), splatZ(y), splatZ(z), quad.x, quad.y, quad.z);
  }
  const localOrigin = directionToLocal(instance, sub(origin, instance.position));
  return traversePacket(instance.geometry.root, instance, localOrigin, wantsSole, packet, query, stack);
}

function traverseSingly(
  root: Child,
  instance: Instance,
  origin: Vec,
  wantsSole: bool,
  packet: Quad,
  query: Query,
  stack: usize,
): i32 {
  if (wantsSole) return MANY;
  for (let ray = 0; ray < PACKET_SIZE; ray++) {
    readHit(packet, ray, query);
    if (query.anyHit && query.face) continue;
    const direction = exists(instance) ? localDirectionOf(packet, ray) : directionOf(packet, ray);
    traverse(root, instance, origin, direction, query, stack);
    writeHit(packet, ray, query);
  }
  return MANY;
}

function farthestHit(packet: Quad): f32 {
  let farthest = zero();
  for (let i = 0; i < QUADS; i++) farthest = max4(farthest, add(nth(packet, i).distance, nth(packet, i).tolerance));
  return xOf(maxLane(farthest));
}

function traversePacket(
  root: Child,
  instance: Instance,
  origin: Vec,
  wantsSole: bool,
  packet: Quad,
  query: Query,
  stack: usize,
): i32 {
  const cone = changetype<Cone>(stack);
  measureCone(packet, cone);
  const low = cone.low;
  const high = cone.high;

  const ray = changetype<Ray>(nth(cone, 1));
  const isNegative = i32x4.shr_s(high, 31);
  const straddling = v128.xor(isNegative, i32x4.shr_s(low, 31));
  const straddles = v128.any_true(straddling);
  aimCone(ray, origin, choose(isNegative, low, high), choose(isNegative, high, low));
  let limit = farthestHit(packet);
  const crowd = exists(instance) ? CROWD : INSTANCE_CROWD;
  let touched = 0;
  const bottom = addressOf(nth(ray, 1));
  let top = bottom;
  let child = root;
  while (true) {
    if (kindOf(child) === ChildKind.Node) {
      const node = changetype<Node>(child);
      const entry = straddles ? straddlingEntryDistances(node, ray, straddling) : entryDistances(node, ray);
      const exit = straddles
        ? straddlingExitDistances(node, ray, straddling, splat(limit))
        : exitDistances(node, ray, splat(limit));
      const missed = i32x4.gt_s(entry, exit);
      const entered = i32x4.bitmask(missed) ^ 15;
      if (entered) {
        if (!(entered & (entered - 1))) {
          child = childAt(node, ctz(entered));
          continue;
        }
        if (
          node.population > crowd &&
          isCrowded(node, maxComponent(absolute(v128.andnot(exit, missed))) * cone.widthPerDistance, crowd)
        ) {
          touched += traverseSingly(child, instance, origin, wantsSole, packet, query, top);
          limit = farthestHit(packet);
        } else {
          prefetchEntered(node, missed, ray);
          top = pushChildren(top, node, entry, missed);
        }
      }
    } else {
      if (kindOf(child) === ChildKind.Leaf)
        touched += intersectLeafWithPacket(
          open<Leaf>(child),
          instance,
          ray.origin,
          cone,
          packet,
          query,
          changetype<SharedTerms>(top),
        );
      else touched += enter(open<Instance>(child), origin, wantsSole, packet, query, top);
      limit = farthestHit(packet);
      if (query.anyHit ? allHaveHit(packet) : wantsSole && touched > 1) return MANY;
    }
    do {
      if (top === bottom) return min(touched, MANY);
      top -= sizeof<Child>();
    } while (startsBeyond(top, limit));
    child = load<Child>(top);
  }
}

/** Whether a packet this wide covers much of the node, and so many of its triangles that single rays are quicker. */
function isCrowded(node: Node, width: f32, crowd: i32): bool {
  if (width * 2 < node.extent) return false;
  const share = width < node.extent ? width / node.extent : <f32>1;
  return <f32>node.population * share * share > <f32>crowd;
}
