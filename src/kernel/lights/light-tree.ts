import { exists, field, none, nth, read } from '../maths/memory';
import { hash, toUnit } from '../maths/random';
import { minf } from '../maths/scalar';
import {
  add,
  div,
  dot4,
  Four,
  max4,
  min4,
  mul,
  splat,
  splatLane,
  splatW,
  splatX,
  splatY,
  splatZ,
  sub,
  sum,
  Vec,
  wOf,
  xOf,
  zero,
} from '../maths/vector';

// Picks one of many emitters by going down a light tree, each time favouring the child that is bright, near and
// overhead (after Conty Estevez and Kulla, "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018).
// Throughout, `facing` is the lit surface's normal, or has 1 in its fourth lane if light from any side will do.

/** Four groups of emitters side by side, each within a sphere. One that is unused has no power. */
@unmanaged
export class LightTreeNode {
  x: Four;
  y: Four;
  z: Four;
  radius: Four;
  power: Four;
  /** Emitters are numbered in the tree's order. Each group's last, as integers. */
  lasts: Four;
  /** The index of each group's own node; 0 for a single emitter. */
  children: Four;
}

@unmanaged
export class EmitterPick {
  emitter: i32;
  pmf: f32;
  /** What is left of the random number: as well spread as it was. */
  remainder: f32;
}

/** Once a choice is this narrow, too few of the random number's bits are left, and it gets new ones. */
const NARROWEST: f32 = 1.0 / 4096.0;

/** The pmf of each group: its share of the light that they might send to `point`. NaN if none can. */
function pmfsOf(node: LightTreeNode, point: Vec, facing: Vec): Four {
  const x = sub(node.x, splatX(point));
  const y = sub(node.y, splatY(point));
  const z = sub(node.z, splatZ(point));
  const radius = node.radius;
  const squared = add(dot4(x, y, z, x, y, z), mul(mul(radius, radius), splat(0.25)));
  const height = add(dot4(x, y, z, splatX(facing), splatY(facing), splatZ(facing)), radius);
  const cosine = max4(splatW(facing), min4(splat(1), div(height, f32x4.sqrt(squared))));
  const light = max4(zero(), div(mul(node.power, cosine), squared));
  return div(light, splat(sum(light) + wOf(light)));
}

function childOf(root: LightTreeNode, node: LightTreeNode, group: i32): LightTreeNode {
  const index = read<i32>(field(node, offsetof<LightTreeNode>('children')), group);
  return index ? nth(root, index) : none<LightTreeNode>();
}

/** Gives false if nothing can light `point`. */
export function pickEmitter(root: LightTreeNode, point: Vec, facing: Vec, random: f32, pick: EmitterPick): bool {
  let width: f32 = 1;
  pick.pmf = 1;
  for (let node = root, group = 0; exists(node); node = childOf(root, node, group)) {
    const pmfs = pmfsOf(node, point, facing);
    const pairs = add(pmfs, v128.shuffle<f32>(zero(), pmfs, 0, 4, 5, 6));
    const ends = add(pairs, v128.shuffle<f64>(zero(), pairs, 0, 2));
    group = popcnt(i32x4.bitmask(f32x4.le(ends, splat(random))) & 7);
    const pmf = xOf(splatLane(pmfs, group));
    if (!(pmf > 0)) return false;
    random = minf(0.999999, abs<f32>(random - xOf(splatLane(ends, group)) + pmf) / pmf);
    pick.emitter = read<i32>(field(node, offsetof<LightTreeNode>('lasts')), group);
    pick.pmf *= pmf;
    width *= pmf;
    if (width < NARROWEST) {
      random = toUnit(hash(reinterpret<u32>(random) ^ hash(reinterpret<u32>(sum(point)))));
      width = 1;
    }
  }
  pick.remainder = random;
  return true;
}

/** The pmf with which `pickEmitter` gives this one. */
export function emitterPmf(root: LightTreeNode, point: Vec, facing: Vec, emitter: i32): f32 {
  let pmf: f32 = 1;
  for (let node = root, group = 0; exists(node); node = childOf(root, node, group)) {
    group = ctz(i32x4.bitmask(i32x4.ge_s(node.lasts, i32x4.splat(emitter))));
    pmf *= xOf(splatLane(pmfsOf(node, point, facing), group));
  }
  return pmf > 0 ? pmf : 0;
}
