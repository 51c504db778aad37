import { mat4 } from 'gl-matrix';
import type { Deformer, Displacement, MorphTarget, Skin, VertexData } from '../../scene/animation/rig/rig.js';
import { readAttribute } from './attributes.js';
import type { Nodes } from './nodes.js';
import type { ThreeAttribute, ThreeGeometry, ThreeObject } from './types.js';

export function isSkinned({ skeleton, geometry }: ThreeObject): boolean {
  return Boolean(skeleton?.bones.length && geometry?.attributes.skinIndex && geometry.attributes.skinWeight);
}

/** `isMorphed` is whether any of the mesh's targets ever has weight. */
export function readDeformer(mesh: ThreeObject, bindPose: VertexData, nodes: Nodes, isMorphed: boolean): Deformer {
  const geometry = mesh.geometry as ThreeGeometry;
  return {
    bindPose,
    morph: isMorphed ? { node: nodes.indexOf(mesh), targets: readTargets(geometry, bindPose) } : undefined,
    skin: isSkinned(mesh) ? readSkin(mesh, bindPose.vertices.length / 3, nodes) : undefined,
  };
}

function readTargets({ morphAttributes, morphTargetsRelative }: ThreeGeometry, bindPose: VertexData): MorphTarget[] {
  const displace = (attribute: 'vertices' | 'normals', target?: ThreeAttribute): Displacement[] => {
    const base = bindPose[attribute];
    if (!target || !base) return [];
    const values = readAttribute(target, Float64Array, base.length / 3, 3);
    const deltas = new Float32Array(morphTargetsRelative ? values : values.map((value, at) => value - base[at]));
    return [{ attribute, offset: 0, deltas }];
  };
  return (morphAttributes.position ?? []).map((target, index) => [
    ...displace('vertices', target),
    ...displace('normals', morphAttributes.normal?.[index]),
  ]);
}

function readSkin(mesh: ThreeObject, vertexCount: number, nodes: Nodes): Skin {
  const { skeleton, bindMatrix, geometry } = mesh as Required<ThreeObject>;
  const { skinIndex, skinWeight } = geometry.attributes as Record<string, ThreeAttribute>;
  const bones = Array.from(skeleton.bones);
  const inverseBindMatrices = new Float64Array(16 * bones.length);
  for (const joint of bones.keys()) {
    const inverse = skeleton.boneInverses[joint]?.elements ?? mat4.create();
    mat4.multiply(inverseBindMatrices.subarray(16 * joint), inverse as mat4, bindMatrix.elements as mat4);
  }
  const jointIndices = readAttribute(skinIndex, Uint32Array, vertexCount, 4);
  // A skeleton may have gaps, where a file names a bone that it lacks.
  const weights = readAttribute(skinWeight, Float32Array, vertexCount, 4).map((weight, at) =>
    bones[jointIndices[at]] && weight > 0 ? weight : 0,
  );
  for (let at = 0; at < weights.length; at++) if (weights[at] === 0) jointIndices[at] = 0;
  const joints = bones.map((bone) => nodes.indexOf(bone ?? mesh));
  return { joints, inverseBindMatrices, influences: 4, jointIndices, weights };
}
