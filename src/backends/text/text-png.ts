import type { Scene } from '../../scene/scene.js';
import { writeApng } from '../apng.js';
import type { AsciiOptions } from '../ascii-options.js';
import { toPng } from '../png.js';
import { type FrameSelection, selectFrames } from '../sequence.js';
import { pictureRenderer } from './text-picture.js';

/** One frame of text as a terminal would show it. */
export async function* textPng(scene: Scene, options: AsciiOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const { renderer, paint } = pictureRenderer(scene, options, 'a PNG');
  for await (const screenful of renderer.drawFrames(options)) yield toPng(paint(screenful));
}

/** Every frame, likewise. */
export function textApng(scene: Scene, options: AsciiOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const { renderer, paint } = pictureRenderer(scene, options, 'an APNG');
  const { timeline } = renderer.analysis;
  async function* pictures() {
    for await (const screenful of renderer.drawFrames(options)) yield paint(screenful);
  }
  return writeApng(pictures(), { ...timeline, frames: selectFrames(options, timeline.frames).length });
}
