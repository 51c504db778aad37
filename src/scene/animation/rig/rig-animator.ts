import { cached } from '../../../cached.js';
import type { Animator } from '../drivers.js';
import type { Instant } from '../instant.js';
import { type ChannelsByNode, groupByNode, Pose } from './pose.js';
import type { Clip, Rig, RigNode } from './rig.js';

/** Turns instants into poses of the clip that is playing. */
export class RigAnimator implements Animator {
  readonly nodes: readonly RigNode[];
  readonly clips: readonly Clip[];
  readonly restPose: Pose;
  playing: Clip | undefined;
  private readonly channelsOf = cached((clip: Clip | undefined) => groupByNode(clip?.channels ?? []));
  private latest?: { clip: Clip | undefined; pose: Pose };

  constructor(
    readonly rig: Rig,
    readonly name: string,
  ) {
    const { nodes, clips } = rig;
    this.nodes = nodes;
    this.clips = clips;
    this.playing = clips[0];
    this.restPose = new Pose(nodes);
  }

  get channels(): ChannelsByNode {
    return this.channelsOf(this.playing);
  }

  /** In a loop, a clip that ends early starts again. Otherwise it holds its last pose. */
  poseAt({ time, loop }: Instant): Pose {
    const clip = this.playing;
    const duration = clip?.duration ?? 0;
    const own = loop && duration > 0 ? wrap(time, duration) : Math.min(time, duration);
    if (!this.latest || this.latest.clip !== clip || this.latest.pose.time !== own) {
      this.latest = { clip, pose: new Pose(this.nodes, this.channels, own) };
    }
    return this.latest.pose;
  }
}

/** A duration is a rounded float32, which mustn't keep a repeat from starting on the frame that it is meant for. */
function wrap(time: number, duration: number): number {
  return Math.max(0, time - duration * Math.floor((time / duration) * (1 + 2 ** -23)));
}
