import { exists, field, nth, read } from '../maths/memory';
import { hash, toUnit } from '../maths/random';
import { least } from '../maths/scalar';
import {
  add,
  div,
  dot4,
  Four,
  lower,
  mul,
  splat,
  splatLane,
  splatW,
  splatX,
  splatY,
  splatZ,
  sub,
  sum,
  upper,
  Vec,
  wOf,
  xOf,
  zero,
} from '../maths/vector';

// Picks one of many glowing triangles by going down a tree, each time favouring the child that is bright, near and
// overhead (after Conty Estevez and Kulla, "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018).
// Throughout, `facing` is the lit surface's normal, or has 1 in its fourth lane if light from any side will do.

/** Four groups of emitters side by side, each within a sphere. One that is unused has no power. */
@unmanaged
export class Cluster {
  x: Four;
  y: Four;
  z: Four;
  radius: Four;
  power: Four;
  /** Emitters are numbered in the tree's order. Each group's last, as integers. */
  lasts: Four;
  /** The index of each group's own cluster; 0 for a single emitter. */
  children: Four;
}

@unmanaged
export class Pick {
  emitter: i32;
  chance: f32;
  /** What is left of the random number: as well spread as it was. */
  remainder: f32;
}

/** Once a choice is this narrow, too few of the random number's bits are left, and it gets new ones. */
const NARROWEST: f32 = 1.0 / 4096.0;

/** The chance of picking each group: its share of the light that they might send to `point`. NaN if none can. */
function chancesOf(cluster: Cluster, point: Vec, facing: Vec): Four {
  const x = sub(cluster.x, splatX(point));
  const y = sub(cluster.y, splatY(point));
  const z = sub(cluster.z, splatZ(point));
  const radius = cluster.radius;
  const squared = add(dot4(x, y, z, x, y, z), mul(mul(radius, radius), splat(0.25)));
  const height = add(dot4(x, y, z, splatX(facing), splatY(facing), splatZ(facing)), radius);
  const cosine = upper(splatW(facing), lower(splat(1), div(height, f32x4.sqrt(squared))));
  const light = upper(zero(), div(mul(cluster.power, cosine), squared));
  return div(light, splat(sum(light) + wOf(light)));
}

function childOf(root: Cluster, cluster: Cluster, group: i32): Cluster {
  const index = read<i32>(field(cluster, offsetof<Cluster>('children')), group);
  return index ? nth(root, index) : changetype<Cluster>(0);
}

/** Gives false if nothing can light `point`. */
export function pickEmitter(root: Cluster, point: Vec, facing: Vec, random: f32, pick: Pick): bool {
  let width: f32 = 1;
  pick.chance = 1;
  for (let cluster = root, group = 0; exists(cluster); cluster = childOf(root, cluster, group)) {
    const chances = chancesOf(cluster, point, facing);
    const pairs = add(chances, v128.shuffle<f32>(zero(), chances, 0, 4, 5, 6));
    const ends = add(pairs, v128.shuffle<f64>(zero(), pairs, 0, 2));
    group = popcnt(i32x4.bitmask(f32x4.le(ends, splat(random))) & 7);
    const chance = xOf(splatLane(chances, group));
    if (!(chance > 0)) return false;
    random = least(0.999999, abs<f32>(random - xOf(splatLane(ends, group)) + chance) / chance);
    pick.emitter = read<i32>(field(cluster, offsetof<Cluster>('lasts')), group);
    pick.chance *= chance;
    width *= chance;
    if (width < NARROWEST) {
      random = toUnit(hash(reinterpret<u32>(random) ^ hash(reinterpret<u32>(sum(point)))));
      width = 1;
    }
  }
  pick.remainder = random;
  return true;
}

/** The chance that `pickEmitter` gives this one. */
export function chanceOfEmitter(root: Cluster, point: Vec, facing: Vec, emitter: i32): f32 {
  let chance: f32 = 1;
  for (let cluster = root, group = 0; exists(cluster); cluster = childOf(root, cluster, group)) {
    group = ctz(i32x4.bitmask(i32x4.ge_s(cluster.lasts, i32x4.splat(emitter))));
    chance *= xOf(splatLane(chancesOf(cluster, point, facing), group));
  }
  return chance > 0 ? chance : 0;
}
