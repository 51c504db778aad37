import { mat4 } from 'gl-matrix';
import { cached } from '../../cached.js';
import type { Mesh } from '../../mesh/mesh.js';
import { carriesNode, groupByNode, Pose } from '../../scene/animation/rig/pose.js';
import type { Attachment, Clip, Deformer, Rig, RigNode } from '../../scene/animation/rig/rig.js';
import type { SceneObject } from '../../scene/object.js';
import type { ModelSource } from '../model-source.js';
import type { Buffers } from './buffers.js';
import { readClips } from './clips.js';
import { DeformerReader } from './deformers.js';
import type { Field } from './field.js';
import { readDeltas } from './morph-targets.js';
import { isSkinned, localMatrix, type NodeTree, weightsOf } from './nodes.js';
import type { PrimitiveReader } from './primitive.js';

export async function openRig(
  root: Field,
  tree: NodeTree,
  buffers: Buffers,
  primitives: PrimitiveReader,
  source: ModelSource,
): Promise<RigReader> {
  const nodes = root.get('nodes').items();
  const rigNodes = nodes.map((node) => readNode(node, tree));
  return new RigReader(rigNodes, await readClips(root, primitives, source), buffers, primitives);
}

/** Gathers a file's rig while its meshes are read and placed. Its nodes are the file's, by the same indices. */
export class RigReader implements Rig {
  readonly attachments: Attachment[] = [];
  readonly deformers = new Map<Mesh, Deformer>();
  private readonly restPose: Pose;
  /** Those of all the clips together. */
  private readonly channels;
  private readonly deltas = cached((accessor: Field) => readDeltas(accessor, this.buffers));

  constructor(
    readonly nodes: RigNode[],
    readonly clips: Clip[],
    private readonly buffers: Buffers,
    private readonly primitives: PrimitiveReader,
  ) {
    this.restPose = new Pose(nodes);
    this.channels = groupByNode(clips.flatMap(({ channels }) => channels));
  }

  animatesWeights(node: Field): boolean {
    return this.channels.get(indexOf(node))?.weights !== undefined;
  }

  moves(node: Field): boolean {
    return carriesNode(this.channels, this.nodes, indexOf(node));
  }

  /** Nothing, if the node leaves its mesh as it is. */
  async deformerFor(node: Field): Promise<DeformerReader | undefined> {
    const weights = weightsOf(node);
    const isAnimated = this.animatesWeights(node);
    if (!isSkinned(node) && !isAnimated && !weights.some(Boolean)) return undefined;
    const morph = { node: indexOf(node), needs: (target: number) => isAnimated || Boolean(weights[target]) };
    return DeformerReader.open(node, this.primitives, { ...morph, deltas: this.deltas }, this.restPose);
  }

  /** `node` is given if the object's transform is that node's. */
  attach(object: SceneObject, node?: Field): void {
    const deformer = object.mesh && this.deformers.get(object.mesh);
    if (node || deformer) this.attachments.push({ object, node: node && indexOf(node), deformer });
  }
}

const indexOf = (node: Field) => node.key as number;

function readNode(node: Field, tree: NodeTree): RigNode {
  const parent = tree.parentOf(node);
  const read = {
    parent: parent && indexOf(parent),
    translation: node.get('translation').numbers([0, 0, 0]),
    rotation: node.get('rotation').numbers([0, 0, 0, 1]),
    scale: node.get('scale').numbers([1, 1, 1]),
    weights: node.get('mesh').exists ? weightsOf(node) : undefined,
  };
  if (!node.get('matrix').exists) return read;
  // The format forbids animating such a node, but exporters do.
  const matrix = localMatrix(node);
  mat4.decompose(read.rotation, read.translation, read.scale, matrix);
  return { ...read, matrix };
}
