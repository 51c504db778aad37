import type { FrameSelection } from '../backends/sequence.js';
import type { StillOptions } from '../backends/stills.js';
import { type RenderOptions, renderFrames } from '../render/render.js';
import type { Scene } from '../scene/scene.js';
import type { StillFormat } from './picture-formats.js';
import type { SaveOptions } from './save.js';
import { checkStillWritable, saveStill } from './save-still.js';

/** The last run of two or more # in a file's name, or else its last #. */
const FRAME_NUMBER = /##+(?!.*##)(?=[^/\\]*$)|#(?=[^#/\\]*$)/;

/** `frames/donut-####.png` and 7 give `frames/donut-0007.png`. */
export function numberedPath(pattern: string, frame: number): string {
  return pattern.replace(FRAME_NUMBER, (hashes) => String(frame).padStart(hashes.length, '0'));
}

/** Renders the frames, and gives each with its bytes. */
export async function* encodeStills(
  scene: Scene,
  format: StillFormat,
  options: RenderOptions & StillOptions & FrameSelection,
) {
  const encode = await format.load();
  for await (const frame of renderFrames(scene, { ...options, ...format.fixed }))
    yield { frame, bytes: await encode(frame, options) };
}

/** Saves the files of each frame, and gives them once they are saved. Every path is checked before the first is rendered. */
export async function* saveNumbered(
  scene: Scene,
  pattern: string,
  format: StillFormat,
  options: RenderOptions & StillOptions & Required<FrameSelection>,
  saveOptions: SaveOptions,
) {
  for (const frame of options.frames) await checkStillWritable(numberedPath(pattern, frame), options, saveOptions);
  for await (const { frame, bytes } of encodeStills(scene, format, options)) {
    const path = numberedPath(pattern, frame.index);
    yield { path, frame, files: await saveStill({ path, bytes }, frame, saveOptions) };
  }
}
