import type { Timeline } from '../../scene/take-snapshot.js';

/** Says which frame is due. It goes by the time and not by frames drawn, so a slow terminal drops frames and keeps pace. */
export class Clock {
  isPaused = false;
  private startTime = performance.now();
  private startStep = 0;

  /** `timeline.frames` may be `Infinity`, for a script that never repeats itself. */
  constructor(public timeline: Timeline) {}

  /** The step of the timeline that is due, from 0. */
  get step(): number {
    return this.confine(Math.floor(this.position));
  }

  get isStill(): boolean {
    return this.isPaused || this.timeline.frames === 1 || this.hasEnded;
  }

  /** Milliseconds until the step after `shown` is due. */
  timeAfter(shown: number): number {
    if (this.step !== shown) return 0;
    return this.isStill ? Infinity : ((1 - (this.position % 1)) * 1000) / this.timeline.fps;
  }

  seek(step: number, isPaused = this.isPaused): void {
    this.startTime = performance.now();
    this.startStep = this.confine(step);
    this.isPaused = isPaused;
  }

  /** Carries on from the same step in another timeline. */
  retime(timeline: Timeline): void {
    const { step } = this;
    this.timeline = timeline;
    this.seek(step);
  }

  /** Pauses or carries on. An animation that has ended starts again. */
  toggle(): void {
    if (this.hasEnded) this.seek(0, false);
    else this.seek(this.step, !this.isPaused);
  }

  get hasEnded(): boolean {
    return !this.timeline.loop && this.step === this.timeline.frames - 1;
  }

  private get position(): number {
    return this.startStep + (this.isPaused ? 0 : ((performance.now() - this.startTime) * this.timeline.fps) / 1000);
  }

  private confine(step: number): number {
    const { frames, loop } = this.timeline;
    return loop ? (step + frames) % frames : Math.max(0, Math.min(frames - 1, step));
  }
}
