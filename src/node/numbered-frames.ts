import type { FrameSelection } from '../backends/sequence.js';
import { type RenderOptions, renderFrames } from '../render/render.js';
import type { Scene } from '../scene/scene.js';
import type { StillFormat } from './picture-formats.js';
import { checkWritable, type SaveOptions, saveFile } from './save.js';

/** The last run of two or more # in a file's name, or else its last #. */
const FRAME_NUMBER = /##+(?!.*##)(?=[^/\\]*$)|#(?=[^#/\\]*$)/;

/** `frames/donut-####.png` and 7 give `frames/donut-0007.png`. */
export function numberedPath(pattern: string, frame: number): string {
  return pattern.replace(FRAME_NUMBER, (hashes) => String(frame).padStart(hashes.length, '0'));
}

/** Renders the frames, and gives each with its bytes. */
export async function* encodeStills(scene: Scene, format: StillFormat, options: RenderOptions & FrameSelection) {
  const encode = await format.load();
  for await (const frame of renderFrames(scene, { ...options, ...format.fixed }))
    yield { frame, bytes: await encode(frame) };
}

/** Saves a file for each frame, and gives each once it is saved. Every path is checked before the first is rendered. */
export async function* saveNumbered(
  scene: Scene,
  pattern: string,
  format: StillFormat,
  options: RenderOptions & Required<FrameSelection>,
  saveOptions: SaveOptions,
) {
  for (const frame of options.frames) await checkWritable(numberedPath(pattern, frame), saveOptions);
  for await (const { frame, bytes } of encodeStills(scene, format, options)) {
    const path = numberedPath(pattern, frame.index);
    await saveFile(path, bytes, saveOptions);
    yield { path, frame, bytes };
  }
}
