import { read, readTriple } from '../maths/memory';
import { circle, least, lerp, PI, ROUNDING } from '../maths/scalar';
import {
  absolute,
  add,
  combine,
  cross,
  dot,
  interpolate,
  largest,
  length,
  luminance,
  mul,
  normalize,
  scale,
  sub,
  Vec,
  wOf,
  xOf,
  zero,
} from '../maths/vector';
import { cornerIndex, directionToWorld, Instance, materialOf } from '../world';
import { AlphaMode, colorAt, emissionAt, isCutAway, Material } from './material';
import { directionAt, texelAt } from './panorama';
import { Sky } from './sky';

// Picks points on glowing triangles, and directions of the environment map, in proportion to their power.
// Densities here are π times those per steradian, like a surface's.

/** Every glowing triangle in the scene. */
@unmanaged
export class Emitters {
  count: i32;
  instances: usize;
  triangles: usize;
  /** Running totals of area × luminance, from 0 to 1: count + 1 floats. */
  totals: usize;
  /** 1 over the whole of that sum. */
  densityPerLuminance: f32;
}

/** Light that arrives from one direction, unless something is in the way. */
@unmanaged
export class LightSample {
  direction: Vec;
  light: Vec;
  distance: f32;
  density: f32;
}

/** The interval of running totals that holds `random`. */
function search(totals: usize, count: i32, random: f32): i32 {
  let index = 0;
  for (let left = count; left > 1; left -= left >> 1) {
    const middle = index + (left >> 1);
    index = read<f32>(totals, middle) <= random ? middle : index;
  }
  return index;
}

/** How far through its interval `random` lies: a fresh random number, as well spread as the old. */
function remainder(totals: usize, index: i32, random: f32): f32 {
  const start = read<f32>(totals, index);
  return least(1, (random - start) / (read<f32>(totals, index + 1) - start));
}

export function emitterDensity(emitters: Emitters, material: Material, distance: f32, cosine: f32): f32 {
  return (luminance(material.emission) * emitters.densityPerLuminance * distance * distance * PI) / cosine;
}

function cornerInWorld(instance: Instance, triangle: i32, corner: i32): Vec {
  const geometry = instance.geometry;
  return add(
    instance.position,
    directionToWorld(instance, readTriple(geometry.positions, cornerIndex(geometry.triangles, triangle, corner))),
  );
}

export function sampleEmitter(emitters: Emitters, from: Vec, first: f32, second: f32, sample: LightSample): bool {
  const index = search(emitters.totals, emitters.count, first);
  const instance = read<Instance>(emitters.instances, index);
  const triangle = read<i32>(emitters.triangles, index);
  const fromA = sqrt<f32>(remainder(emitters.totals, index, first));
  const v = fromA * second;
  const u = fromA - v;
  const a = cornerInWorld(instance, triangle, 0);
  const b = cornerInWorld(instance, triangle, 1);
  const c = cornerInWorld(instance, triangle, 2);
  const point = interpolate(a, b, c, u, v);
  const distance = length(sub(point, from));
  sample.direction = scale(sub(point, from), <f32>1 / distance);
  const cosine = abs<f32>(dot(normalize(scale(cross(sub(b, a), sub(c, a)), 1e10)), sample.direction));
  if (!(cosine > 1e-6) || isCutAway(instance, triangle, u, v)) return false;

  const material = materialOf(instance, triangle);
  const opacity =
    material.alphaMode === AlphaMode.Blend ? wOf(colorAt(material, instance.geometry, triangle, u, v, zero())) : <f32>1;
  const magnitude = largest(add(add(absolute(from), absolute(instance.position)), instance.reach));
  sample.light = scale(emissionAt(material, instance.geometry, triangle, u, v, zero()), opacity);
  sample.distance = distance - (magnitude * (ROUNDING * 32)) / cosine;
  sample.density = emitterDensity(emitters, material, distance, cosine);
  return sample.distance > 0;
}

export function panoramaDensity(sky: Sky, texel: Vec): f32 {
  return luminance(texel) * sky.densityPerLuminance * PI;
}

export function samplePanoramaLight(sky: Sky, first: f32, second: f32, sample: LightSample): bool {
  const map = sky.levels;
  const y = search(sky.rowTotals, map.height, first);
  const texelTotals = sky.texelTotals + <usize>(y * (map.width + 1)) * sizeof<f32>();
  const x = search(texelTotals, map.width, second);
  const top = xOf(circle((<f32>y * 0.5) / <f32>map.height));
  const bottom = xOf(circle((<f32>(y + 1) * 0.5) / <f32>map.height));
  const local = directionAt(
    (<f32>x + remainder(texelTotals, x, second)) / <f32>map.width,
    lerp(top, bottom, remainder(sky.rowTotals, y, first)),
  );
  sample.direction = normalize(combine(sky.right, sky.up, sky.back, local));
  sample.light = mul(sky.color, texelAt(map, x, y));
  sample.distance = 1e30;
  sample.density = panoramaDensity(sky, texelAt(map, x, y));
  return sample.density > 0;
}
