import { Bsdf, DIELECTRIC, Lobe, SPECULAR, sharpnessOf } from '../bsdf/bsdf';
import { dielectricReflectance, refract } from '../bsdf/dielectric';
import { diffuseAlbedo } from '../bsdf/diffuse';
import { mirrorDirection, specularAlbedo } from '../bsdf/specular';
import { environmentRadiance } from '../lights/environment';
import { exists, nth, write } from '../maths/memory';
import { FAR, maxf } from '../maths/scalar';
import { add, along, maxComponent, mul, negate, reflect, scale, splat, sub, Vec, withW, zero } from '../maths/vector';
import { Hit } from '../surface/hit';
import { Trait } from '../surface/material';
import { attenuationTo, mediumOnward } from '../surface/medium';
import { clampToward } from '../surface/surface';
import { nextHit } from '../trace/layers';
import { passThrough, spawnRay } from '../trace/spawn';
import { ambientOcclusion } from './ambient-occlusion';
import { emitterLighting, emitterTint } from './emitter-lighting';
import { filtered, shadeMiss } from './miss';
import { punctualLighting } from './punctual-lighting';
import { readLayer, traceSpawn, tunnelFade } from './rays';
import { Scene } from './scene';
import { Branch, IntegratorScratch, MAX_BRANCHES, Sight } from './scratch';

// `classic` mode: the Whitted integrator (1980). Direct light, with rays followed through mirrors and glass.

/** A ray that could change its pixel by less than this share isn't traced. */
const MIN_WEIGHT: f32 = 0.001;
/** Occlusion seen in glass or a mirror can't be blurred on the film, so each sample there takes at least this many rays. */
const MIN_AO_RAYS: f32 = 10;

/** Emitters take this many times the rays of a soft shadow, since many land on their hidden sides. */
const EMITTER_RAYS = 3;
/** Layers share their shadow and occlusion rays until they make up this much of the pixel. */
const SHARED_WEIGHT: f32 = 0.125;
/** Only this many panes along a ray reflect. The rest pass all their light on. */
const MAX_GLINTS = 16;
/**
 * The premultiplied colour and coverage along the camera ray in `scratch.branches`, whose first hit is in
 * `scratch.query`. `verdictBit` is that hit's.
 */
export function whitted(scene: Scene, verdictBit: i32, scratch: IntegratorScratch): Vec {
  const branch = scratch.branches;
  const surface = scratch.bsdf.surface;
  readLayer(scene, branch, scratch.query, 1, scratch);
  scratch.verdictBit = verdictBit;
  if (surface.opacity === 1 && !showsImage(scratch.bsdf)) {
    scratch.unlit = f32(surface.material.unlit);
    return withW(localLight(scene, 1, false, scratch), 1);
  }
  return followTree(scene, scratch);
}

/** Goes depth first. A branch keeps its place on the stack until all that grew from it are done. */
function followTree(scene: Scene, scratch: IntegratorScratch): Vec {
  const root = scratch.branches;
  root.throughput = f32x4(1, 1, 1, 0);
  root.sight = Sight.Direct;
  root.bounce = 0;
  root.glintsLeft = MAX_GLINTS;
  scratch.lastBranch = 0;
  let color = withW(zero(), 1);
  let branch = root;
  while (true) {
    color = add(color, followBranch(scene, branch, scratch));
    branch.isDone = true;
    while (nth(root, scratch.lastBranch).isDone) if (scratch.lastBranch-- === 0) return color;
    branch = nth(root, scratch.lastBranch);
    traceSpawn(scene, branch, true, scratch);
    if (scratch.query.face) readLayer(scene, branch, scratch.query, 1, scratch);
    scratch.ao = -1;
  }
}

/** Shades `scratch.bsdf.surface`, and those behind it for as long as light comes straight through. Coverage is less 1. */
function followBranch(scene: Scene, branch: Branch, scratch: IntegratorScratch): Vec {
  const query = scratch.query;
  const surface = scratch.bsdf.surface;
  let color = zero();
  let sharedWeight: f32 = 0;
  for (let hit: Hit = query; hit.face; ) {
    const width = branch.width + hit.distance * scene.camera.pixelAngle;
    const throughput = mul(branch.throughput, attenuationTo(surface, branch.medium, hit.distance - branch.distance));
    const share = scale(throughput, surface.opacity);
    if (surface.material.unlit && branch.sight === Sight.Direct) scratch.unlit += maxComponent(share);

    let passed = scale(throughput, <f32>1 - surface.opacity);
    if (showsImage(scratch.bsdf)) {
      color = add(color, reflectAndRefract(scene, branch, share, width, scratch));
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
    color = add(color, withW(mul(share, localLight(scene, weight, branch.bounce > 0, scratch)), 0));
    scratch.sharesVisibility = false;
    scratch.verdictBit = 0;
    if (isLast) return color;

    sharedWeight += maxf(1e-6, maxComponent(sub(throughput, passed)));
    branch.throughput = passed;
    passThrough(branch, hit, surface);
    hit = nextHit(scene.root, branch.origin, branch.direction, FAR, hit, query, scratch.stack);
    if (hit.face) readLayer(scene, branch, hit, 1, scratch);
  }
  return add(color, filtered(shadeMiss(scene, branch.origin, branch.direction, branch.sight), branch.throughput));
}

function showsImage(bsdf: Bsdf): bool {
  return (bsdf.lobes & (Lobe.Mirror | DIELECTRIC)) !== 0 || sharpnessOf(bsdf) > 0;
}

/** What `scratch.bsdf` sends to the eye of its own emission and of direct light. */
function localLight(scene: Scene, weight: f32, isInImage: bool, scratch: IntegratorScratch): Vec {
  const bsdf = scratch.bsdf;
  // The less a surface counts in its pixel, the less its noise shows.
  const rays = <i32>(<f32>scratch.patternRays * weight * 0.999) + 1;
  const light = add(bsdf.surface.emission, punctualLighting(scene, scratch.dither, rays, scratch));
  if (exists(scene.emitters)) {
    if (scratch.ao < 0) scratch.emitterLight = emitterLighting(scene, scratch.dither, rays * EMITTER_RAYS, scratch);
    scratch.ao = 1;
    return add(light, mul(scratch.emitterLight, emitterTint(bsdf)));
  }
  if (scene.environment.isDark) return light;
  return add(light, ambientLight(scene, isInImage ? max(rays, <i32>(MIN_AO_RAYS * weight)) : rays, scratch));
}

/** Image-based lighting: each lobe's albedo times the environment, prefiltered for it, and dimmed by ambient occlusion. */
function ambientLight(scene: Scene, rays: i32, scratch: IntegratorScratch): Vec {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  let light = zero();
  if (bsdf.lobes & Lobe.Diffuse)
    light = mul(diffuseAlbedo(bsdf.diffuse), environmentRadiance(scene.environment, surface.normal, 1));
  if (bsdf.lobes & SPECULAR && sharpnessOf(bsdf) < 1) {
    const albedo = scale(specularAlbedo(bsdf.specular, surface), <f32>1 - sharpnessOf(bsdf));
    const reflected = reflect(negate(surface.toEye), surface.normal);
    light = add(light, mul(albedo, environmentRadiance(scene.environment, reflected, surface.roughness)));
  }
  if (scene.aoRadius === 0 || maxComponent(light) === 0) return scale(light, surface.ao);
  if (scratch.ao < 0) scratch.ao = ambientOcclusion(scene, surface, scratch.dither, rays, scratch);
  return scale(light, surface.ao * scratch.ao);
}

/**
 * Starts the rays that `scratch.bsdf.surface` reflects and bends, and leaves in `scratch.straightOn` what its glass passes
 * unbent. Gives the light that stands in for a reflection that isn't traced.
 */
function reflectAndRefract(scene: Scene, branch: Branch, share: Vec, width: f32, scratch: IntegratorScratch): Vec {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const glass = bsdf.dielectric.weight;
  const isPane = (surface.material.traits & Trait.Pane) !== 0;
  const hasRoom = scratch.lastBranch < MAX_BRANCHES - 3;
  let mirror = bsdf.mirror;
  scratch.straightOn = zero();
  if (glass > 0) {
    // Glass that a ray has no bounces left for is a plain filter, so that what lies behind it still shows.
    const isSpent = branch.bounce >= scene.bounces || !hasRoom || (isPane && branch.glintsLeft-- <= 0);
    const glint = isSpent ? <f32>0 : glass * dielectricReflectance(bsdf.dielectric, surface, surface.normal);
    const transmitted = mul(share, scale(surface.color, glass - glint));
    const sight = branch.sight === Sight.InMirror ? Sight.InMirror : Sight.ThroughGlass;
    mirror += glint;
    if (isPane || isSpent) {
      scratch.straightOn = transmitted;
      branch.sight = sight;
    } else if (maxComponent(transmitted) >= MIN_WEIGHT) {
      const refracted = clampToward(refract(surface, surface.normal), negate(surface.geometricNormal));
      addBranch(branch, refracted, true, transmitted, sight, width, scratch);
    }
  }

  const sharpness = sharpnessOf(bsdf);
  const reflected = mul(
    share,
    sharpness > 0 ? along(splat(mirror), specularAlbedo(bsdf.specular, surface), sharpness) : splat(mirror),
  );
  const direction = mirrorDirection(surface);
  const isInsideGlass = glass > 0 && !surface.isFront;
  let kept = isInsideGlass ? f32(branch.bounce < scene.bounces) : tunnelFade(branch.bounce, scene.bounces);
  if (maxComponent(reflected) < MIN_WEIGHT || !hasRoom) kept = 0;
  if (kept > 0) {
    const child = addBranch(branch, direction, false, scale(reflected, kept), Sight.InMirror, width, scratch);
    if (isPane) child.glintsLeft = 0;
  }
  if (kept === 1) return zero();
  const seen = shadeMiss(scene, surface.position, direction, Sight.InMirror);
  return withW(scale(mul(seen, reflected), <f32>1 - kept), 0);
}

function addBranch(
  parent: Branch,
  direction: Vec,
  isTransmitted: bool,
  throughput: Vec,
  sight: Sight,
  width: f32,
  scratch: IntegratorScratch,
): Branch {
  const branch = nth(scratch.branches, ++scratch.lastBranch);
  spawnRay(branch, scratch.bsdf.surface, direction, isTransmitted);
  branch.medium = mediumOnward(scratch.bsdf.surface, parent.medium, isTransmitted);
  branch.width = width;
  branch.throughput = throughput;
  branch.sight = sight;
  branch.bounce = parent.bounce + 1;
  branch.glintsLeft = parent.glintsLeft;
  branch.isDone = false;
  return branch;
}
