import { plus } from '../../maths/vector.js';
import { findRoom, isInside } from '../framing/room.js';
import type { Instance, ResolvedCamera } from '../snapshot.js';

/**
 * An orthographic camera's rays start all over its film. If it stands in a room but its film doesn't fit there, this makes
 * the walls one-sided, so that the rays from outside see in.
 */
export function openRoom(instances: Instance[], camera: ResolvedCamera, aspect: number): void {
  const { position, right, up, halfHeight, orthographic } = camera;
  const room = orthographic ? findRoom(instances) : undefined;
  if (!room || !isInside(room, position)) return;
  const corners = [-halfHeight, halfHeight].flatMap((x) =>
    [-halfHeight, halfHeight].map((y) => plus(plus(position, right, x * aspect), up, y)),
  );
  if (corners.every((corner) => isInside(room, corner))) return;
  for (const instance of instances) {
    if (instance.mesh.isRoom) instance.materials = instance.materials.map((wall) => ({ ...wall, doubleSided: false }));
  }
}
