import { largest } from '../../check/numbers.js';
import { checkLimit } from '../../limits.js';
import { length, plus, times } from '../../maths/vector.js';
import type { Scene } from '../../scene/scene.js';
import type { Light } from '../../scene/schema/light.js';
import { placeInstances } from '../../scene/take-snapshot.js';
import { gainFor, type PlacedLight, sampleSurfaces } from './light-meter.js';
import { eachPlacement, poseOf } from './placements.js';

/** Adds the lights of the scene's models to any that it has. */
export function useFileLights(scene: Scene, name: string): void {
  const samples = sampleSurfaces(placeInstances(scene));
  const lights: PlacedLight[] = [];
  for (const { inventory, matrix } of eachPlacement(scene.objects)) {
    checkLimit('lights', (scene.lights?.length ?? 0) + lights.length + inventory.lights.length, `lights in ${name}`);
    for (const light of inventory.lights) lights.push({ ...light, ...poseOf(matrix, light.matrix) });
  }
  if (lights.length === 0) {
    if (!scene.lights) scene.warnings.push(`${name}: it has no lights of its own. The studio is used instead`);
    return;
  }
  const gain = gainFor(lights, samples);
  scene.lights = [...(scene.lights ?? []), ...lights.map((light) => toSceneLight(light, gain))];
}

function toSceneLight({ type, color, intensity, position, forward, range, cone }: PlacedLight, gain: number): Light {
  const strength = { color, intensity: Math.min(intensity * gain, largest) };
  if (type === 'directional') return { type, ...strength, from: times(forward, -1) };
  const lamp = { ...strength, position, ...(range > 0 && range < largest && { range }) };
  if (type === 'point') return { type, ...lamp };
  // Far enough off not to be rounded onto the light itself.
  return { type, ...lamp, target: plus(position, forward, 1 + length(position)), ...cone };
}
