import type { Timeline } from 'meshray';
import { page } from './elements.js';

/** The play button and the slider. It goes by the time, so a slow scene drops frames and keeps pace. */
export class Playback {
  isPlaying = false;
  private timeline: Timeline = { frames: 1, fps: 30, loop: true };
  private start = { time: 0, frame: 0 };
  private request = 0;

  constructor(private readonly onChange: () => void) {
    page.play.onclick = () => this.toggle();
    page.frame.oninput = () => this.seek(this.frame, false);
  }

  get frame(): number {
    return page.frame.valueAsNumber;
  }

  retime(timeline: Timeline): void {
    this.timeline = timeline;
    page.frame.max = String(timeline.frames - 1);
    this.seek(this.frame, this.isPlaying);
  }

  seek(frame: number, isPlaying: boolean): void {
    this.start = { time: performance.now(), frame };
    this.isPlaying = isPlaying;
    page.frame.valueAsNumber = frame;
    page.play.ariaLabel = isPlaying ? 'Pause' : 'Play';
    cancelAnimationFrame(this.request);
    if (isPlaying) this.tick();
    this.onChange();
  }

  toggle(): void {
    this.seek(this.hasEnded(this.frame) ? 0 : this.frame, !this.isPlaying);
  }

  private hasEnded(frame: number): boolean {
    return !this.timeline.loop && frame >= this.timeline.frames - 1;
  }

  /** Moves on whenever the next frame is due. */
  private tick(): void {
    const { frames, fps } = this.timeline;
    const due = this.start.frame + Math.floor(((performance.now() - this.start.time) * fps) / 1000);
    this.request = requestAnimationFrame(() => this.tick());
    if (this.hasEnded(due)) this.seek(frames - 1, false);
    else if (due % frames !== this.frame) {
      page.frame.valueAsNumber = due % frames;
      this.onChange();
    }
  }
}
