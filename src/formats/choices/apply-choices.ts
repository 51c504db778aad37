import { listChoices, matchName, quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { chooseClip } from '../../scene/animation/clips.js';
import { inventoryOf } from '../../scene/inventory.js';
import type { Scene } from '../../scene/scene.js';
import type { ModelChoices } from '../model-options.js';

/** Acts on the choices that concern a whole scene, once its models have been read. `name` is its file's. */
export async function applyChoices(
  scene: Scene,
  { variant, clip, camera, lights }: ModelChoices,
  name: string,
): Promise<void> {
  checkVariant(scene, variant, name);
  applyClip(scene, clip, name);
  if (camera !== undefined) (await import('./file-camera.js')).useFileCamera(scene, camera, name);
  if (lights === 'file') (await import('./file-lights.js')).useFileLights(scene, name);
  if (lights === 'file' && inventoryOf(scene.objects).lights.some(({ isAnimated }) => isAnimated)) {
    scene.warnings.push(`${name}: left out: the motion of its lights`);
  }
  if (lights === 'studio') scene.lights = scene.environment = undefined;
}

/** Plays a clip in each of the scene's models that has it, and refuses one that none has. */
export function applyClip(scene: Scene, clip: ModelChoices['clip'], name: string): void {
  if (clip !== undefined) chooseClip(scene, clip, `${name}: it`);
}

/** Refuses a variant that none of the scene's models has. */
export function checkVariant(scene: Scene, variant: string | undefined, name: string): void {
  if (variant === undefined) return;
  const { variants } = inventoryOf(scene.objects);
  if (matchName(variant, variants) !== undefined) return;
  throw new MeshrayError(`${name}: it has no variant ${quote(variant)}. ${listChoices(variants)}`);
}
