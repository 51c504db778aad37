import { mat4, type quat, type vec3 } from 'gl-matrix';
import { getOrMake } from '../../../cached.js';
import type { Channel, RigNode } from './rig.js';
import { sampleChannel } from './sample-channel.js';

/** A clip's channels, by the node that they change. */
export type ChannelsByNode = ReadonlyMap<number, Partial<Record<Channel['property'], Channel>>>;

export function groupByNode(channels: readonly Channel[]): ChannelsByNode {
  const byNode = new Map<number, Partial<Record<Channel['property'], Channel>>>();
  for (const channel of channels)
    byNode.set(channel.node, { ...byNode.get(channel.node), [channel.property]: channel });
  return byNode;
}

/** Whether channels change a node's local matrix. */
export function movesNode(channels: ChannelsByNode, node: number): boolean {
  const own = channels.get(node);
  return (own?.translation ?? own?.rotation ?? own?.scale) !== undefined;
}

/** Whether channels move a node or any above it. */
export function carriesNode(channels: ChannelsByNode, nodes: readonly RigNode[], node: number): boolean {
  const { parent } = nodes[node];
  return movesNode(channels, node) || (parent !== undefined && carriesNode(channels, nodes, parent));
}

/** A rig's nodes at one time in a clip, or with no channels at rest. Each is worked out when it is asked for. */
export class Pose {
  private readonly worldMatrices = new Map<number, Float64Array>();

  constructor(
    private readonly nodes: readonly RigNode[],
    private readonly channels: ChannelsByNode = new Map(),
    readonly time = 0,
  ) {}

  localMatrix(node: number): Float64Array {
    const { matrix } = this.nodes[node];
    if (matrix && !movesNode(this.channels, node)) return matrix;
    return mat4.fromRotationTranslationScale(
      new Float64Array(16),
      this.sample(node, 'rotation') as quat,
      this.sample(node, 'translation') as vec3,
      this.sample(node, 'scale') as vec3,
    ) as Float64Array;
  }

  worldMatrix(node: number): Float64Array {
    return getOrMake(this.worldMatrices, node, () => {
      const [{ parent }, local] = [this.nodes[node], this.localMatrix(node)];
      if (parent === undefined) return local;
      return mat4.multiply(new Float64Array(16), this.worldMatrix(parent), local) as Float64Array;
    });
  }

  weights(node: number): ArrayLike<number> {
    return this.sample(node, 'weights');
  }

  private sample(node: number, property: Channel['property']): ArrayLike<number> {
    const channel = this.channels.get(node)?.[property];
    return channel ? sampleChannel(channel, this.time) : (this.nodes[node][property] ?? []);
  }
}
