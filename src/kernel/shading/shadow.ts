import { add, largest, mul, scale, splat, Vec, zero } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { Face, triangleOf } from '../trace/hit';
import { trace } from '../trace/traverse';
import { Instance, materialOf } from '../world';
import { glassReflectance } from './glass';
import { AlphaMode } from './material';
import { pointBelow, readSurface } from './surface';

/** A ray gives up after passing through this many surfaces. */
export const MOST_LAYERS = 256;

/** The share of light, by colour, that comes straight along a ray. Glass tints it if `throughGlass`, else stops it. */
export function transmittance(
  stage: Stage,
  origin: Vec,
  direction: Vec,
  distance: f32,
  throughGlass: bool,
  thread: Thread,
): Vec {
  const hit = thread.shadowHit;
  if (!trace(stage.root, origin, direction, distance, true, hit, thread.stack)) return splat(1);
  if (!isSeeThrough(hit.instance, hit.face, throughGlass)) return zero();
  return passThroughLayers(stage, origin, direction, distance, throughGlass, thread);
}

export function isSeeThrough(instance: Instance, face: Face, throughGlass: bool): bool {
  const material = materialOf(instance, triangleOf(face));
  return material.alphaMode === AlphaMode.Blend || (throughGlass && material.transmission > 0);
}

/** Takes the surfaces in order, so that one met on an edge between two triangles counts once. */
function passThroughLayers(
  stage: Stage,
  origin: Vec,
  direction: Vec,
  distance: f32,
  throughGlass: bool,
  thread: Thread,
): Vec {
  const hit = thread.shadowHit;
  const layer = thread.blocker;
  let passed = splat(1);
  for (let i = 0; i < MOST_LAYERS && largest(passed) > 0; i++) {
    if (!trace(stage.root, origin, direction, distance, false, hit, thread.stack)) return passed;
    readSurface(layer, hit, origin, direction, 0);
    // The ray isn't bent, so it meets the far side at the angle at which light outside would: take it as the front.
    layer.isFront = true;
    const clear = throughGlass ? layer.glass * (<f32>1 - glassReflectance(layer, layer.normal)) : 0;
    passed = mul(passed, add(splat(<f32>1 - layer.opacity), scale(layer.color, clear * layer.opacity)));
    origin = pointBelow(layer);
    distance -= hit.distance;
    if (distance <= 0) return passed;
  }
  return zero();
}
