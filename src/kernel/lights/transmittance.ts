import { setUpBsdf, straightTransmittance } from '../bsdf/bsdf';
import { Instance } from '../bvh/instance';
import { eyeOf } from '../camera';
import { none } from '../maths/memory';
import { lerp, smoothstep } from '../maths/scalar';
import {
  add,
  along,
  cross,
  dot,
  length,
  maxComponent,
  mul,
  normalize,
  scale,
  splat,
  Vec,
  withW,
  wOf,
  zero,
} from '../maths/vector';
import { Face, isBack } from '../surface/hit';
import { Material, Trait, traitsOf } from '../surface/material';
import { attenuationTo } from '../surface/medium';
import { readSurface } from '../surface/read-surface';
import { Surface } from '../surface/surface';
import { filteredTraits, turnsBackOn } from '../trace/any-hit';
import { firstLayer, gatherLayers, nextHit } from '../trace/layers';
import { setFilter } from '../trace/query';
import { spawnRay } from '../trace/spawn';
import { Lighting, LightScratch } from './lighting';

/** What a shadow ray passes through, as bits. Holes and blended surfaces let light by in any case. */
export enum Passes {
  Glass = 1,
  /** In a cutaway: one-sided faces that turn their backs on both the camera and the light. */
  Cutaway = 2,
  /** With `Glass`: only as much as solid glass leaves on its way, and doesn't focus elsewhere. */
  Focused = 4,
  Translucent = 8,
  /** What casts no shadow lets light by too, unless it is the emitter of `scratch.lightSample`. */
  ToEmitter = 16,
}

export const LIGHT_PASSES = Passes.Glass | Passes.Cutaway;
export const PUNCTUAL_PASSES = LIGHT_PASSES | Passes.Focused;

/** Sets up `scratch.shadowQuery` for rays from a surface. */
export function setShadowFilter(scene: Lighting, surface: Surface, passes: i32, scratch: LightScratch): void {
  let traits = Trait.Masked | Trait.Blended | Trait.Shadowless | (surface.material.traits & Trait.Veil);
  if (passes & Passes.Glass) traits |= Trait.Glass;
  if (passes & Passes.Translucent) traits |= Trait.Translucent;
  const isCutaway = (passes & Passes.Cutaway) !== 0 && scene.isCutaway;
  setFilter(scratch.shadowQuery, isCutaway ? traits | Trait.OneSided : traits, traits, true);
  scratch.shadowQuery.emitter = passes & Passes.ToEmitter ? scratch.lightSample.instance : none<Instance>();
  if (isCutaway) scratch.shadowQuery.eye = eyeOf(scene.camera);
}

/** The share of light, by colour, that comes straight along a ray from `origin`, just off a surface. */
export function transmittance(
  scene: Lighting,
  surface: Surface,
  origin: Vec,
  direction: Vec,
  distance: f32,
  passes: i32,
  scratch: LightScratch,
): Vec {
  const query = scratch.shadowQuery;
  setShadowFilter(scene, surface, passes, scratch);
  if (surface.touchesGlass && dot(direction, surface.geometricNormal) > 0) {
    const ray = scratch.shadowRay;
    spawnRay(ray, surface, direction, false);
    query.start = ray;
    origin = ray.origin;
  }
  if (gatherLayers(scene.root, origin, direction, distance, query, scratch.stack)) return zero();
  return firstLayer(query).face ? passThroughLayers(scene, origin, direction, distance, passes, scratch) : splat(1);
}

/** Whether light may get through a face. */
export function isSeeThrough(instance: Instance, face: Face, traits: i32): bool {
  traits |= Trait.Blended | Trait.Glass;
  return (instance.traits & traits) !== 0 && (traitsOf(instance, face) & traits) !== 0;
}

/** Less light than this counts as none. */
const MIN_PASSED: f32 = 1e-4;

/** Where photons carry the rest: glass that turns light by up to about this many radians lets it straight through. */
export const MAX_STRAIGHT_BEND: f32 = 0.05;
/** Where they don't: the share of light in the shadow of glass that turns it far aside. */
const GLASS_SHADOW: f32 = 0.25;

/** The fourth lane is the share of it that no glass turned aside. */
function passThroughLayers(
  scene: Lighting,
  origin: Vec,
  direction: Vec,
  distance: f32,
  passes: i32,
  scratch: LightScratch,
): Vec {
  const query = scratch.shadowQuery;
  const bsdf = scratch.blocker;
  const layer = bsdf.surface;
  let passed = splat(1);
  let glassAt: f32 = 0;
  // Each face bends the light toward its normal, so a slab's two cancel. The fourth lane counts entries less exits.
  let bend = zero();
  for (
    let hit = firstLayer(query);
    hit.face;
    hit = nextHit(scene.root, origin, direction, distance, hit, query, scratch.stack)
  ) {
    if (filteredTraits(query, hit.instance, hit.face) & (Trait.Glass | Trait.Translucent)) {
      readSurface(layer, hit, origin, normalize(direction), 0);
      passed = mul(passed, attenuationTo(layer, none<Material>(), hit.distance - glassAt));
      glassAt = hit.distance;
      setUpBsdf(bsdf);
      let clear = passes & Passes.Translucent ? bsdf.diffuse.transmitted : zero();
      if (bsdf.dielectric.weight > 0) {
        if (!(layer.material.traits & Trait.Pane)) {
          const turn = scale(cross(layer.normal, layer.toEye), (layer.material.ior - 1) * layer.opacity);
          bend = along(bend, withW(turn, 1), layer.isFront ? 1 : -1);
        }
        // The ray isn't bent, so it meets the far side at the angle at which light outside would: take it as the front.
        layer.isFront = true;
        clear = add(clear, straightTransmittance(bsdf));
      }
      passed = mul(passed, along(splat(<f32>1 - layer.opacity), clear, layer.opacity));
    } else {
      passed = scale(passed, <f32>1 - hit.opacity);
    }
    if (maxComponent(passed) < MIN_PASSED) return zero();
  }
  let straight: f32 = 1;
  if (passes & Passes.Focused) {
    if (scene.hasCaustics) straight = smoothstep(MAX_STRAIGHT_BEND, MAX_STRAIGHT_BEND * 0.5, length(bend));
    else if (wOf(bend) === 0) straight = lerp(1, GLASS_SHADOW, smoothstep(0.05, 0.4, length(bend)));
  }
  return withW(scale(passed, straight), straight);
}

/** Whether a face that a ray has met may be one that a cutaway leaves out. */
export function mayBeCutAway(scene: Lighting, instance: Instance, face: Face): bool {
  if (!scene.isCutaway || isBack(face) || !(traitsOf(instance, face) & Trait.OneSided)) return false;
  return turnsBackOn(eyeOf(scene.camera), instance, face);
}
