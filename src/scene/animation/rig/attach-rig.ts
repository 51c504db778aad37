import type { Mesh } from '../../../mesh/mesh.js';
import { driveMesh, driveStep } from '../drivers.js';
import { DeformedMesh } from './deformed-mesh.js';
import { movesNode } from './pose.js';
import type { Rig } from './rig.js';
import { RigAnimator } from './rig-animator.js';

/** Has a rig's objects play its first clip, until `setClip` picks another. `name` is the model's, for messages. */
export function attachRig(rig: Rig, name: string): RigAnimator {
  const animator = new RigAnimator(rig, name);
  const driven = new Set<Mesh>();
  for (const { object, node, deformer } of rig.attachments) {
    if (node !== undefined) {
      const step = { matrix: animator.restPose.localMatrix(node) };
      object.transform = [step];
      driveStep(step, {
        animator,
        isActive: () => movesNode(animator.channels, node),
        at: (instant) => animator.poseAt(instant).localMatrix(node),
      });
    }
    const { mesh } = object;
    if (!deformer || !mesh || driven.has(mesh)) continue;
    driven.add(mesh);
    driveMesh(mesh, new DeformedMesh(animator, mesh, deformer));
  }
  return animator;
}
