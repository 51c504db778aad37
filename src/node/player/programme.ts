import type { AsciiOptions } from '../../backends/ascii-options.js';
import { type FrameSelection, selectFrames } from '../../backends/sequence.js';
import { SceneAnalysis } from '../../backends/text/scene-analysis.js';
import { listClips, setClip } from '../../scene/animation/clips.js';
import type { Scene } from '../../scene/scene.js';
import type { Timeline } from '../../scene/take-snapshot.js';
import type { FrameTime } from '../../scene/view-options.js';

export interface PlaybackOptions {
  /** Runs before each frame, and may change the scene. `time` is in seconds, and stands still during a pause. */
  onFrame?: (when: FrameTime) => void | Promise<void>;
  /** Stops after this many seconds. */
  duration?: number;
  /** Called for a new scene whenever one of `scene.files` changes, or a file that was passed to `follow`. */
  reload?: (follow: (path: string) => void) => Promise<Scene>;
  /** Pictures saved from the player are named after it. */
  name?: string;
  /** Plays at the cursor and leaves the last frame there. With no `duration` or `reload`, it plays once and stops. */
  inline?: boolean;
}

/** What is being played: a scene, measured for its clip and its turntable, and the frames to show. A change makes a new one. */
export class Programme {
  readonly analysis: SceneAnalysis;
  /** Counts steps, which `frameAt` turns into the scene's frames. */
  readonly timeline: Timeline;
  readonly playsOnce: boolean;
  private readonly frames?: readonly number[];

  /** `clip` is the name of the one that the user has switched to. */
  constructor(
    readonly scene: Scene,
    readonly options: AsciiOptions & FrameSelection,
    private readonly playback: PlaybackOptions,
    readonly clip?: string,
  ) {
    this.frames = options.frames && selectFrames(options, 0);
    this.analysis = new SceneAnalysis(scene, options);
    this.playsOnce = playback.inline === true && playback.duration === undefined && !playback.reload;
    const { frames, fps, loop } = this.analysis.timeline;
    const isEndless = playback.onFrame && frames === 1 && !this.frames;
    this.timeline = isEndless
      ? { frames: Infinity, fps, loop: false }
      : { frames: this.frames?.length ?? frames, fps, loop: loop && !this.playsOnce };
  }

  frameAt(step: number): number {
    return this.frames?.[step] ?? step;
  }

  withTurntableToggled(): Programme {
    return new Programme(this.scene, { ...this.options, turntable: !this.options.turntable }, this.playback, this.clip);
  }

  /** Switches the scene itself. Gives nothing if it has no clips. */
  withNextClip(): Programme | undefined {
    const clips = listClips(this.scene);
    if (clips.length === 0) return undefined;
    // Several models may each be playing a clip, and the way round must pass them all.
    const isCurrent = (clip: (typeof clips)[number]) => clip.isPlaying && clip.name === (this.clip ?? clip.name);
    const next = (clips.findIndex(isCurrent) + 1) % clips.length;
    setClip(this.scene, next);
    return new Programme(this.scene, this.options, this.playback, clips[next].name);
  }

  /** An edited scene carries on with the same clip, if it still has it. */
  withScene(scene: Scene): Programme {
    const index = listClips(scene).findIndex(({ name }) => name === this.clip);
    if (index >= 0) setClip(scene, index);
    return new Programme(scene, this.options, this.playback, index >= 0 ? this.clip : undefined);
  }
}
