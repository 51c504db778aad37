import { Lobe } from '../bsdf/bsdf';
import { WHITE, weightsOf } from '../bsdf/dispersion';
import { nth, write } from '../maths/memory';
import { FAR, maxf, minf } from '../maths/scalar';
import { add, maxComponent, mul, scale, splat, sub, Vec, withW, zero } from '../maths/vector';
import { Hit } from '../surface/hit';
import { attenuationTo } from '../surface/medium';
import { nextHit } from '../trace/layers';
import { passThrough } from '../trace/spawn';
import { addReflections, addRefractions, MIN_WEIGHT, plantTree } from './branches';
import { growBranches, showsImage } from './images';
import { localLight } from './local-light';
import { filtered, shadeMiss } from './miss';
import { readLayer, traceSpawn, widthAtHit } from './rays';
import { Scene } from './scene';
import { Branch, IntegratorScratch, NO_GLOSS, Sight } from './scratch';

// `classic` mode: the Whitted integrator (1980). Direct light, with rays followed through mirrors and glass.

/** Layers share their shadow and occlusion rays until they make up this much of the pixel. */
const SHARED_WEIGHT: f32 = 0.125;

/**
 * The premultiplied colour and coverage along the camera ray in `scratch.branches`, whose first hit is in
 * `scratch.query`. `verdictBit` is that hit's.
 */
export function whitted(scene: Scene, verdictBit: i32, scratch: IntegratorScratch): Vec {
  const root = scratch.branches;
  const surface = scratch.bsdf.surface;
  readLayer(scene, root, scratch.query, 1, scratch);
  plantTree(scratch);
  scratch.verdictBit = verdictBit;
  if (surface.opacity === 1 && !showsImage(scratch.bsdf)) {
    scratch.unlit = f32(surface.material.unlit);
    return withW(localLight(scene, root, 1, scratch), 1);
  }
  return followTree(scene, followBranch(scene, root, scratch), scratch);
}

/**
 * What the main rough lobe of `scratch.bsdf` shows, from `rays` rays: premultiplied colour and coverage. A reflection
 * leaves the environment out, for each sample to fill in without noise. The camera ray is in `scratch.branches`.
 */
export function traceGloss(scene: Scene, width: f32, rays: i32, scratch: IntegratorScratch): Vec {
  const root = scratch.branches;
  const bsdf = scratch.bsdf;
  plantTree(scratch);
  scratch.verdictBit = 0;
  scratch.patternRays = 1;
  scratch.nearestHit = FAR;
  scratch.gloss = splat(NO_GLOSS);
  if (bsdf.lobes & Lobe.RoughDielectric) addRefractions(root, root.throughput, width, rays, scratch);
  else addReflections(root, bsdf.specular, root.throughput, zero(), width, rays, scratch);
  return followTree(scene, zero(), scratch);
}

/** Adds the root's own colour to its branches'. A branch keeps its place on the stack until all that grew from it are done. */
function followTree(scene: Scene, color: Vec, scratch: IntegratorScratch): Vec {
  while (scratch.lastBranch > 0) {
    const branch = nth(scratch.branches, scratch.lastBranch);
    if (branch.isDone) {
      scratch.lastBranch--;
      continue;
    }
    traceSpawn(scene, branch, true, scratch);
    if (branch.bounce === 1) scratch.nearestHit = minf(scratch.nearestHit, scratch.query.distance);
    if (scratch.query.face) readLayer(scene, branch, scratch.query, 1, scratch);
    scratch.ao = -1;
    const seen = followBranch(scene, branch, scratch);
    color = add(color, branch.hue === WHITE ? seen : mul(seen, weightsOf(branch.hue)));
    branch.isDone = true;
  }
  return add(color, f32x4(0, 0, 0, 1));
}

/** Shades `scratch.bsdf.surface`, and those behind it for as long as light comes straight through. Coverage is less 1. */
function followBranch(scene: Scene, branch: Branch, scratch: IntegratorScratch): Vec {
  const query = scratch.query;
  const surface = scratch.bsdf.surface;
  let color = zero();
  let sharedWeight: f32 = 0;
  for (let hit: Hit = query; hit.face;) {
    const width = widthAtHit(scene, branch, hit);
    const throughput = mul(branch.throughput, attenuationTo(surface, branch.medium, hit.distance - branch.distance));
    const share = scale(throughput, surface.opacity);
    if (surface.material.unlit && branch.sight === Sight.Direct) scratch.unlit += maxComponent(share);

    let passed = scale(throughput, <f32>1 - surface.opacity);
    scratch.tracedSpecular = scratch.tracedCoat = 0;
    if (showsImage(scratch.bsdf)) {
      color = add(color, growBranches(scene, branch, share, width, scratch));
      passed = add(passed, scratch.straightOn);
    }
    const isLast = !(i32x4.bitmask(f32x4.ge(passed, splat(MIN_WEIGHT))) & 7);
    let weight = maxComponent(share);
    if (sharedWeight > 0 && (isLast || sharedWeight >= SHARED_WEIGHT)) {
      scratch.ao = -1;
      sharedWeight = 0;
    }
    if (!isLast) {
      for (let i = 0; sharedWeight === 0 && i < scene.lightCount; i++) write<Vec>(scratch.visibilities, i, splat(-1));
      scratch.sharesVisibility = true;
      weight = maxf(weight, maxComponent(throughput) * SHARED_WEIGHT);
    }
    color = add(color, withW(mul(share, localLight(scene, branch, weight, scratch)), 0));
    scratch.sharesVisibility = false;
    scratch.verdictBit = 0;
    scratch.gloss = splat(NO_GLOSS);
    if (isLast) return color;

    sharedWeight += maxf(1e-6, maxComponent(sub(throughput, passed)));
    branch.throughput = passed;
    passThrough(branch, hit, surface);
    hit = nextHit(scene.root, branch.origin, branch.direction, FAR, hit, query, scratch.stack);
    if (hit.face) readLayer(scene, branch, hit, 1, scratch);
  }
  const beyond =
    branch.sight === Sight.InGloss
      ? branch.beyond
      : shadeMiss(scene, branch.origin, branch.direction, branch.sight, branch.blur);
  return add(color, filtered(beyond, branch.throughput));
}
