import { type ChannelsByNode, carriesNode, type Pose } from './pose.js';
import type { Deformer, Displacement, RigNode, VertexData } from './rig.js';
import { applySkin } from './skin.js';

/** A mesh's arrays in a pose. Normals and tangents come out at any length. */
export function deform({ bindPose, morph, skin }: Deformer, pose: Pose): VertexData {
  const posed = {
    vertices: bindPose.vertices.slice(),
    normals: bindPose.normals?.slice(),
    tangents: bindPose.tangents?.slice(),
  };
  if (morph) {
    const weights = pose.weights(morph.node);
    for (const [index, target] of morph.targets.entries()) {
      if (weights[index]) for (const displacement of target) displace(posed, displacement, weights[index]);
    }
  }
  if (skin) applySkin(posed, skin, pose);
  return posed;
}

/** Whether channels change a mesh's shape. */
export function deforms(channels: ChannelsByNode, nodes: readonly RigNode[], { morph, skin }: Deformer): boolean {
  if (morph && channels.get(morph.node)?.weights) return true;
  return skin?.joints.some((joint) => carriesNode(channels, nodes, joint)) ?? false;
}

function displace(posed: VertexData, { attribute, deltas, offset, indices }: Displacement, weight: number): void {
  const values = posed[attribute];
  if (!values) return;
  const size = attribute === 'tangents' ? 4 : 3;
  for (let entry = 0; 3 * entry < deltas.length; entry++) {
    const at = size * (offset + (indices ? indices[entry] : entry));
    values[at] += weight * deltas[3 * entry];
    values[at + 1] += weight * deltas[3 * entry + 1];
    values[at + 2] += weight * deltas[3 * entry + 2];
  }
}
