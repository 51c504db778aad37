import { dielectricReflectance, isRoughDielectric, refract, refractedRoughness } from '../bsdf/dielectric';
import { iorAt, splitsColors, WHITE } from '../bsdf/dispersion';
import { addRoughness, Ggx, sampleVndf } from '../bsdf/ggx';
import { nth } from '../maths/memory';
import { GOLDEN_TURN } from '../maths/random';
import { fraction, minf, square } from '../maths/scalar';
import { along, dot, maxComponent, negate, reflect, scale, Vec, vec, wOf, xOf, yOf } from '../maths/vector';
import { Trait } from '../surface/material';
import { mediumOnward } from '../surface/medium';
import { clampToward } from '../surface/surface';
import { spawnRay } from '../trace/spawn';
import { sightOnward } from './miss';
import { Branch, IntegratorScratch, Sight } from './scratch';

// The stack of rays that a camera ray grows into in `classic`. Rough lobes send several, on a spiral that the dither turns.

/** A ray that could change its pixel by less than this share isn't traced. */
export const MIN_WEIGHT: f32 = 0.001;
/** Only this many panes along a ray reflect. The rest pass all their light on. */
const MAX_GLINTS = 16;
/** A rough reflection shows others to this depth. */
const MAX_GLOSSES = 2;

/** Makes the camera ray in `scratch.branches` the root. */
export function plantTree(scratch: IntegratorScratch): void {
  const root = scratch.branches;
  root.throughput = f32x4(1, 1, 1, 0);
  root.sight = Sight.Direct;
  root.blur = 0;
  root.bounce = 0;
  root.glintsLeft = MAX_GLINTS;
  root.glossesLeft = MAX_GLOSSES;
  scratch.lastBranch = 0;
  scratch.tracedSpecular = scratch.tracedCoat = 0;
}

/** Starts a ray from `scratch.bsdf.surface`. */
export function addBranch(
  parent: Branch,
  direction: Vec,
  isTransmitted: bool,
  throughput: Vec,
  width: f32,
  scratch: IntegratorScratch,
): Branch {
  const surface = scratch.bsdf.surface;
  const branch = nth(scratch.branches, ++scratch.lastBranch);
  spawnRay(branch, surface, direction, isTransmitted);
  branch.medium = mediumOnward(surface, parent.medium, isTransmitted);
  branch.width = width;
  branch.spread = parent.spread;
  branch.hue = parent.hue;
  branch.throughput = throughput;
  branch.sight = sightOnward(parent.sight, isTransmitted);
  branch.blur = parent.blur;
  branch.bounce = parent.bounce + 1;
  branch.glintsLeft = !isTransmitted && surface.material.traits & Trait.Pane ? 0 : parent.glintsLeft;
  branch.glossesLeft = parent.glossesLeft;
  branch.isDone = false;
  return branch;
}

/** The outermost microfacets send rays so far apart that they would show as specks, so a smooth lobe leaves them out. */
function microfacetFor(ggx: Ggx, parent: Branch, index: i32, count: i32, scratch: IntegratorScratch): Vec {
  const dither = along(scratch.dither, f32x4(0.618034, 0.7548777, 0, 0), <f32>parent.bounce);
  const outward = ((<f32>index + fraction(xOf(dither))) / <f32>count) * minf(1, ggx.roughness * 0.5 + 0.8);
  return sampleVndf(ggx, scratch.bsdf.surface.toEye, vec(outward, <f32>index * GOLDEN_TURN + yOf(dither), 0));
}

/** Each ray averages textures over its share of the lobe (Křivánek and Colbert's filtered importance sampling, 2008). */
function spreadOf(roughness: f32, count: i32): f32 {
  return minf(0.25, (square(roughness) * 4) / sqrt<f32>(<f32>max(count, 1)));
}

/** Starts a rough reflection's rays; with a `count` of 0, one in the mirror direction. Those that miss show `beyond`. */
export function addReflections(
  parent: Branch,
  ggx: Ggx,
  throughput: Vec,
  beyond: Vec,
  width: f32,
  count: i32,
  scratch: IntegratorScratch,
): void {
  const surface = scratch.bsdf.surface;
  const rays = max(count, 1);
  for (let i = 0; i < rays; i++) {
    let direction = reflect(negate(surface.toEye), count ? microfacetFor(ggx, parent, i, count, scratch) : ggx.normal);
    // One that would go into the surface meets another microfacet, and comes back out.
    if (dot(direction, ggx.normal) < 0) direction = reflect(direction, ggx.normal);
    direction = clampToward(direction, surface.geometricNormal);
    const branch = addBranch(parent, direction, false, scale(throughput, <f32>1 / <f32>rays), width, scratch);
    branch.sight = Sight.InGloss;
    branch.beyond = beyond;
    if (count) branch.glossesLeft--;
    branch.spread += spreadOf(ggx.roughness, count);
    branch.blur = addRoughness(branch.blur, ggx.roughness);
  }
}

/**
 * Starts the rays that glass lets through, with `count` as above, and one of each primary if it splits colours. Gives
 * the share that it reflects in their place.
 */
export function addRefractions(
  parent: Branch,
  throughput: Vec,
  width: f32,
  count: i32,
  scratch: IntegratorScratch,
): f32 {
  const surface = scratch.bsdf.surface;
  const glass = scratch.bsdf.dielectric;
  const ior = glass.ior;
  const hues = parent.hue === WHITE && splitsColors(surface.material) ? 3 : 1;
  const rays = max(count, 1) * hues;
  let reflected: f32 = 0;
  for (let i = 0; i < rays; i++) {
    const hue = hues > 1 ? (<f32>(i % 3) + 0.5) / 3 : parent.hue;
    if (hues > 1) glass.ior = iorAt(surface.material, hue);
    const half = count ? microfacetFor(glass.top, parent, i / hues, count, scratch) : surface.normal;
    const reflectance = wOf(dielectricReflectance(glass, surface, half));
    const transmitted = scale(throughput, (<f32>1 - reflectance) / <f32>rays);
    reflected += reflectance / <f32>rays;
    if (maxComponent(transmitted) * <f32>rays < MIN_WEIGHT) continue;
    const direction = clampToward(refract(glass, surface, half), negate(surface.geometricNormal));
    const branch = addBranch(parent, direction, true, transmitted, width, scratch);
    branch.hue = hue;
    if (!isRoughDielectric(glass)) continue;
    branch.blur = addRoughness(branch.blur, refractedRoughness(glass, surface));
    branch.spread += spreadOf(refractedRoughness(glass, surface), count);
  }
  glass.ior = ior;
  return reflected;
}
