import { animatorsOf } from '../scene/animation/drivers.js';
import { checkObjects } from '../scene/check-objects.js';
import { recordBlankFile } from '../scene/framing/diagnostics.js';
import { placesMoreThan } from '../scene/object.js';
import type { Scene } from '../scene/scene.js';
import { reviewFile } from '../scene/take-snapshot.js';
import { atOnce } from '../slices.js';

/** Placing more objects than this just to review them would add a third to a picture's time and memory. */
const MAX_REVIEWED = 20_000;

/** As `reviewFile`, but the render is left to find a vast model's specks, and whether it is blank. */
export function reviewModel(scene: Scene, name: string): void {
  if (placesMoreThan(scene.objects, MAX_REVIEWED)) {
    atOnce(checkObjects(scene.objects));
    if (animatorsOf(scene.objects).length === 0) recordBlankFile(scene, name);
  } else reviewFile(scene, name);
}
