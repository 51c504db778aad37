import { cellsToText } from '../cells/ansi.js';
import { stepProgress } from '../sequence.js';
import type { Screenful, TextRenderer } from './text-renderer.js';

/** Draws the frames one at a time, with progress over them all. */
export async function* drawFrames(renderer: TextRenderer, frames: readonly number[]): AsyncGenerator<Screenful> {
  for (const [step, frame] of frames.entries()) {
    yield await renderer.draw({
      frame,
      onProgress: stepProgress(renderer.options.onProgress, step, frames.length),
    });
  }
}

export function toText(screenful: Screenful): string {
  return typeof screenful === 'string' ? screenful : cellsToText(screenful);
}
