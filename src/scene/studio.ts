import type { ResolvedCamera, ResolvedLight, Snapshot, Vector } from './snapshot.js';
import { plus, unit } from './vector.js';
import type { Box } from './view-options.js';

/** The lights of a scene that gives none. */
export function studioLights(view: {
  camera: ResolvedCamera;
  up: Vector;
  subject: Snapshot['subject'];
  room?: Box;
}): ResolvedLight[] {
  return [
    { type: 'ambient', color: [0.2, 0.2, 0.2] },
    { type: 'directional', color: [0.8, 0.8, 0.8], from: unit(plus(view.up, view.camera.forward, -1)), size: 0 },
  ];
}
