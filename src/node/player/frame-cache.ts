import type { Screenful } from '../../backends/text/text-renderer.js';

/** Keeps a loop's frames. Once full it takes no more: evicting would throw out each frame just before its turn. */
export class FrameCache {
  private readonly frames = new Map<number, Screenful>();

  constructor(private bytesLeft = 128 << 20) {}

  get(frame: number): Screenful | undefined {
    return this.frames.get(frame);
  }

  add(frame: number, screenful: Screenful): void {
    const bytes = typeof screenful === 'string' ? screenful.length : screenful.byteLength;
    if (bytes > this.bytesLeft) return;
    this.bytesLeft -= bytes;
    this.frames.set(frame, screenful);
  }
}
