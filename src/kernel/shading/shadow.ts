import { eyeOf } from '../film/camera';
import { along, dot, largest, mul, normalize, scale, splat, Vec, zero } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { filteredTraits, traitsOf } from '../trace/filter';
import { Face } from '../trace/hit';
import { firstLayer, gatherLayers, nextHit } from '../trace/layers';
import { setFilter } from '../trace/query';
import { Instance } from '../world';
import { attenuationTo, glassReflectance } from './glass';
import { Material, Trait } from './material';
import { spawnRay } from './spawn';
import { readSurface, Surface } from './surface';

/** What a shadow ray passes through, as bits. Holes and blended surfaces let light by in any case. */
export enum Passes {
  Glass = 1,
  /** In a cutaway: one-sided faces that turn their backs on both the camera and the light. */
  Cutaway = 2,
}

export const LAMP_PASSES = Passes.Glass | Passes.Cutaway;

/** Sets up `thread.shadowQuery` for rays from a surface. */
export function setShadowFilter(stage: Stage, surface: Surface, passes: i32, thread: Thread): void {
  let traits = Trait.Masked | Trait.Blended | (surface.material.traits & Trait.Veil);
  if (passes & Passes.Glass) traits |= Trait.Glass;
  const isCutaway = (passes & Passes.Cutaway) !== 0 && stage.isCutaway;
  setFilter(thread.shadowQuery, isCutaway ? traits | Trait.OneSided : traits, traits, true);
  if (isCutaway) thread.shadowQuery.eye = eyeOf(stage.camera);
}

/** The share of light, by colour, that comes straight along a ray from `origin`, just off a surface. */
export function transmittance(
  stage: Stage,
  surface: Surface,
  origin: Vec,
  direction: Vec,
  distance: f32,
  passes: i32,
  thread: Thread,
): Vec {
  const query = thread.shadowQuery;
  setShadowFilter(stage, surface, passes, thread);
  if (surface.touchesGlass && dot(direction, surface.flatNormal) > 0) {
    const ray = thread.shadowRay;
    spawnRay(ray, surface, direction, false);
    query.start = ray;
    origin = ray.origin;
  }
  if (gatherLayers(stage.root, origin, direction, distance, query, thread.stack)) return zero();
  return firstLayer(query).face ? passThroughLayers(stage, origin, direction, distance, thread) : splat(1);
}

/** Whether light may get through a face. */
export function isSeeThrough(instance: Instance, face: Face, traits: i32): bool {
  traits |= Trait.Blended | Trait.Glass;
  return (instance.traits & traits) !== 0 && (traitsOf(instance, face) & traits) !== 0;
}

/** Less light than this counts as none. */
const LEAST_PASSED: f32 = 1e-4;

function passThroughLayers(stage: Stage, origin: Vec, direction: Vec, distance: f32, thread: Thread): Vec {
  const query = thread.shadowQuery;
  const layer = thread.blocker;
  let passed = splat(1);
  let glassAt: f32 = 0;
  for (
    let hit = firstLayer(query);
    hit.face;
    hit = nextHit(stage.root, origin, direction, distance, hit, query, thread.stack)
  ) {
    if (filteredTraits(query, hit.instance, hit.face) & Trait.Glass) {
      readSurface(layer, hit, origin, normalize(direction), 0);
      passed = mul(passed, attenuationTo(layer, changetype<Material>(0), hit.distance - glassAt));
      glassAt = hit.distance;
      // The ray isn't bent, so it meets the far side at the angle at which light outside would: take it as the front.
      layer.isFront = true;
      const clear = layer.glass * (<f32>1 - glassReflectance(layer, layer.normal));
      passed = mul(passed, along(splat(<f32>1 - layer.opacity), layer.color, clear * layer.opacity));
    } else {
      passed = scale(passed, <f32>1 - hit.opacity);
    }
    if (largest(passed) < LEAST_PASSED) return zero();
  }
  return passed;
}
