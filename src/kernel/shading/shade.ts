import { exists, nth, write } from '../maths/memory';
import { FAR, most, smoothstep } from '../maths/scalar';
import { add, along, largest, mul, negate, reflect, scale, splat, sub, Vec, withW, zero } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { Hit } from '../trace/hit';
import { nextHit } from '../trace/layers';
import { beyondScene, filtered, Sight } from './escape';
import { attenuationTo, glassReflectance, mediumOnward, refract } from './glass';
import { glowLight, glowTint } from './glow';
import { lampLight } from './lamp';
import { Trait } from './material';
import { openSky } from './occlusion';
import { diffuseAlbedo, glossAlbedo } from './reflection';
import { skyLight } from './sky';
import { passThrough, readLayer, Spawn, spawnRay, traceSpawn } from './spawn';
import { Surface, tiltToward } from './surface';

// `classic` mode: direct light, with rays followed through mirrors and glass (Whitted, 1980).

/** A ray that could change its pixel by less than this share isn't traced. */
const LEAST_WEIGHT: f32 = 0.001;
/** Occlusion seen in glass or a mirror can't be blurred on the film, so each sample there takes at least this many rays. */
const LEAST_SKY_RAYS: f32 = 10;

/** Glowing meshes take this many times the rays of a soft shadow, since many land on their hidden sides. */
const GLOW_RAYS = 3;
/** Layers share their shadow and occlusion rays until they make up this much of the pixel. */
const SHARED_WEIGHT: f32 = 0.125;
/** Only this many panes along a ray reflect. The rest pass all their light on. */
const MOST_GLINTS = 16;
/** Room for the rays that wait their turn. Past it, reflections show the background and glass bends nothing. */
export const MOST_BRANCHES = 1024;

/** One straight stretch of the tree of rays that a camera ray grows into. */
@unmanaged
export class Branch extends Spawn {
  /** Its share of the pixel, by colour. */
  throughput: Vec;
  sight: Sight;
  bounce: i32;
  /** How many more panes may reflect it. Those in a pane's own reflection don't, or rays would multiply. */
  glintsLeft: i32;
  isDone: bool;
}

/**
 * The premultiplied colour and coverage along the camera ray in `thread.branches`, whose first hit is in
 * `thread.query`. `verdictBit` is that hit's.
 */
export function shade(stage: Stage, verdictBit: i32, thread: Thread): Vec {
  const branch = thread.branches;
  const surface = thread.surface;
  readLayer(stage, branch, thread.query, 1, thread);
  surface.verdictBit = verdictBit;
  if (surface.opacity === 1 && !showsImage(surface)) {
    thread.unlit = f32(surface.material.unlit);
    return withW(surfaceLight(stage, surface, 1, false, thread), 1);
  }
  return followTree(stage, thread);
}

/** Goes depth first. A branch keeps its place on the stack until all that grew from it are done. */
function followTree(stage: Stage, thread: Thread): Vec {
  const root = thread.branches;
  root.throughput = f32x4(1, 1, 1, 0);
  root.sight = Sight.Direct;
  root.bounce = 0;
  root.glintsLeft = MOST_GLINTS;
  thread.lastBranch = 0;
  let color = withW(zero(), 1);
  let branch = root;
  while (true) {
    color = add(color, followBranch(stage, branch, thread));
    branch.isDone = true;
    while (nth(root, thread.lastBranch).isDone) if (thread.lastBranch-- === 0) return color;
    branch = nth(root, thread.lastBranch);
    traceSpawn(stage, branch, true, thread);
    if (thread.query.face) readLayer(stage, branch, thread.query, 1, thread);
    thread.openness = -1;
  }
}

/** Shades `thread.surface`, and those behind it for as long as light comes straight through. Coverage is less 1. */
function followBranch(stage: Stage, branch: Branch, thread: Thread): Vec {
  const query = thread.query;
  const surface = thread.surface;
  let color = zero();
  let sharedWeight: f32 = 0;
  for (let hit: Hit = query; hit.face; ) {
    const width = branch.width + hit.distance * stage.camera.pixelAngle;
    const throughput = mul(branch.throughput, attenuationTo(surface, branch.medium, hit.distance - branch.distance));
    const share = scale(throughput, surface.opacity);
    if (surface.material.unlit && branch.sight === Sight.Direct) thread.unlit += largest(share);

    let passed = scale(throughput, <f32>1 - surface.opacity);
    if (showsImage(surface)) {
      color = add(color, reflectAndRefract(stage, branch, share, width, thread));
      passed = add(passed, thread.straightOn);
    }
    const isLast = !(i32x4.bitmask(f32x4.ge(passed, splat(LEAST_WEIGHT))) & 7);
    let weight = largest(share);
    if (sharedWeight > 0 && (isLast || sharedWeight >= SHARED_WEIGHT)) {
      thread.openness = -1;
      sharedWeight = 0;
    }
    if (!isLast) {
      for (let i = 0; sharedWeight === 0 && i < stage.lampCount; i++) write<Vec>(thread.lampCache, i, splat(-1));
      surface.lampCache = thread.lampCache;
      weight = most(weight, largest(throughput) * SHARED_WEIGHT);
    }
    color = add(color, withW(mul(share, surfaceLight(stage, surface, weight, branch.bounce > 0, thread)), 0));
    if (isLast) return color;

    sharedWeight += most(1e-6, largest(sub(throughput, passed)));
    branch.throughput = passed;
    passThrough(branch, hit, surface);
    hit = nextHit(stage.root, branch.origin, branch.direction, FAR, hit, query, thread.stack);
    if (hit.face) readLayer(stage, branch, hit, 1, thread);
  }
  return add(color, filtered(beyondScene(stage, branch.origin, branch.direction, branch.sight), branch.throughput));
}

/** How much of a gloss shows the scene, as a mirror does. The rest shows the sky, blurred. */
export function polishOf(surface: Surface): f32 {
  return surface.roughness < 0.35 ? <f32>1 - smoothstep(0.08, 0.35, surface.roughness) : 0;
}

function showsImage(surface: Surface): bool {
  return surface.mirror + surface.glass + polishOf(surface) * surface.glossGrazing > 0;
}

/** What a surface sends to the eye of its own glow, the lamps and the sky. */
function surfaceLight(stage: Stage, surface: Surface, weight: f32, isInImage: bool, thread: Thread): Vec {
  // The less a surface counts in its pixel, the less its noise shows.
  const rays = <i32>(<f32>thread.patternRays * weight * 0.999) + 1;
  const light = add(surface.emission, lampLight(stage, surface, thread.dither, rays, thread));
  if (exists(stage.emitters)) {
    if (thread.openness < 0) thread.glow = glowLight(stage, surface, thread.dither, rays * GLOW_RAYS, thread);
    thread.openness = 1;
    return add(light, mul(thread.glow, glowTint(surface)));
  }
  if (stage.sky.isDark) return light;
  const gloss = surface.glossGrazing > 0 ? scale(glossAlbedo(surface), <f32>1 - polishOf(surface)) : zero();
  const skyRays = isInImage ? max(rays, <i32>(LEAST_SKY_RAYS * weight)) : rays;
  return add(light, reflectedSky(stage, surface, gloss, skyRays, thread));
}

/**
 * Starts the rays that `thread.surface` reflects and bends, and leaves in `thread.straightOn` what its glass passes
 * unbent. Gives the light that stands in for a reflection that isn't traced.
 */
function reflectAndRefract(stage: Stage, branch: Branch, share: Vec, width: f32, thread: Thread): Vec {
  const surface = thread.surface;
  const isPane = (surface.material.traits & Trait.Pane) !== 0;
  const hasRoom = thread.lastBranch < MOST_BRANCHES - 3;
  let mirror = surface.mirror;
  thread.straightOn = zero();
  if (surface.glass > 0) {
    // Glass that a ray has no bounces left for is a plain filter, so that what lies behind it still shows.
    const isSpent = branch.bounce >= stage.bounces || !hasRoom || (isPane && branch.glintsLeft-- <= 0);
    const glint = isSpent ? <f32>0 : surface.glass * glassReflectance(surface, surface.normal);
    const transmitted = mul(share, scale(surface.color, surface.glass - glint));
    const sight = branch.sight === Sight.InMirror ? Sight.InMirror : Sight.ThroughGlass;
    mirror += glint;
    if (isPane || isSpent) {
      thread.straightOn = transmitted;
      branch.sight = sight;
    } else if (largest(transmitted) >= LEAST_WEIGHT) {
      const refracted = tiltToward(refract(surface, surface.normal), negate(surface.flatNormal));
      addBranch(branch, refracted, true, transmitted, sight, width, thread);
    }
  }

  const polish = polishOf(surface) * f32(surface.glossGrazing > 0);
  const reflected = mul(share, polish > 0 ? along(splat(mirror), glossAlbedo(surface), polish) : splat(mirror));
  const direction = tiltToward(reflect(branch.direction, surface.normal), surface.flatNormal);
  const isInsideGlass = surface.glass > 0 && !surface.isFront;
  let kept = isInsideGlass ? f32(branch.bounce < stage.bounces) : tunnelFade(branch.bounce, stage.bounces);
  if (largest(reflected) < LEAST_WEIGHT || !hasRoom) kept = 0;
  if (kept > 0) {
    const child = addBranch(branch, direction, false, scale(reflected, kept), Sight.InMirror, width, thread);
    if (isPane) child.glintsLeft = 0;
  }
  if (kept === 1) return zero();
  const seen = beyondScene(stage, surface.position, direction, Sight.InMirror);
  return withW(scale(mul(seen, reflected), <f32>1 - kept), 0);
}

function addBranch(
  parent: Branch,
  direction: Vec,
  passesThrough: bool,
  throughput: Vec,
  sight: Sight,
  width: f32,
  thread: Thread,
): Branch {
  const branch = nth(thread.branches, ++thread.lastBranch);
  spawnRay(branch, thread.surface, direction, passesThrough);
  branch.medium = mediumOnward(thread.surface, parent.medium, passesThrough);
  branch.width = width;
  branch.throughput = throughput;
  branch.sight = sight;
  branch.bounce = parent.bounce + 1;
  branch.glintsLeft = parent.glintsLeft;
  branch.isDone = false;
  return branch;
}

/**
 * The share of a reflection that is traced; the rest shows the background. Between facing mirrors the last images fade
 * out in even steps, and don't end in a blank patch. A first reflection is always whole.
 */
export function tunnelFade(bounce: i32, bounces: i32): f32 {
  const left = bounces - bounce;
  if (left <= 0) return 0;
  return bounce === 0 || left >= max(4, bounces >> 1) ? 1 : <f32>left / <f32>(left + 1);
}

/** The light of the sky that a surface sends to the eye, by its diffuse lobe and by a rough `gloss`. */
function reflectedSky(stage: Stage, surface: Surface, gloss: Vec, rays: i32, thread: Thread): Vec {
  let light = zero();
  if (largest(surface.diffuse) > 0) light = mul(diffuseAlbedo(surface), skyLight(stage.sky, surface.normal, 1));
  if (largest(gloss) > 0) {
    const reflected = reflect(scale(surface.toEye, -1), surface.normal);
    light = add(light, mul(gloss, skyLight(stage.sky, reflected, surface.roughness)));
  }
  if (stage.occlusionReach === 0 || largest(light) === 0) return scale(light, surface.openness);
  if (thread.openness < 0) thread.openness = openSky(stage, surface, thread.dither, rays, thread);
  return scale(light, surface.openness * thread.openness);
}
