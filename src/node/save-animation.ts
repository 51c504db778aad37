import type { AsciiOptions } from '../backends/ascii-options.js';
import { asciiFormats, encodeAscii } from '../backends/encode.js';
import { type FrameSelection, selectFrames } from '../backends/sequence.js';
import type { StillOptions } from '../backends/stills.js';
import { MeshrayError } from '../error.js';
import type { Mesh } from '../mesh/mesh.js';
import type { RenderOptions } from '../render/render.js';
import { asScene } from '../scene/as-scene.js';
import { checkOptionKeys, renderKeys } from '../scene/option-keys.js';
import type { Scene } from '../scene/scene.js';
import { timeline } from '../scene/take-snapshot.js';
import { numberedPath, saveNumbered } from './numbered-frames.js';
import { endingOf, formatOf, listEndings, pictureFormats } from './picture-formats.js';
import { saveFile } from './save.js';

/**
 * Saves an animation as `.gif`, `.apng`, `.mp4` or `.webm`, or as one still a frame with its number in place of `####`.
 * Any `passes` are saved beside each still. The two kinds of video need ffmpeg on the path.
 *
 * @example
 * await saveAnimation(torus(), 'output/spin.gif', { turntable: true, width: 400, height: 300 });
 */
export async function saveAnimation(
  subject: Scene | Mesh,
  path: string,
  options: RenderOptions & StillOptions & FrameSelection = {},
): Promise<void> {
  checkOptionKeys(options, renderKeys);
  const scene = asScene(subject);
  const inputs = scene.files;
  const format = formatOf(path, pictureFormats);
  if (format?.isAnimation && options.passes?.length) {
    throw new MeshrayError(`cannot save passes with ${path}. Save numbered frames, with a name like spin-####.png.`);
  }
  if (format?.isAnimation) return saveFile(path, (await format.load())(scene, options), { inputs });
  if (!format || numberedPath(path, 0) === path) {
    throw new MeshrayError(`cannot save an animation as ${path}. Use a name like spin.gif, spin.mp4 or spin-####.png.`);
  }
  const frames = [...selectFrames(options, timeline(scene, options).frames)];
  for await (const _ of saveNumbered(scene, path, format, { ...options, frames }, { inputs }));
}

/**
 * Saves a scene as text. The name's ending picks the format: `.txt`, `.ans`, `.cast`, `.gif`, `.apng`, `.png` or `.svg`.
 *
 * @example
 * await saveAscii(torus(), 'output/spin.cast', { turntable: true });
 */
export async function saveAscii(
  subject: Scene | Mesh,
  path: string,
  options: AsciiOptions & FrameSelection = {},
): Promise<void> {
  checkOptionKeys(options, renderKeys);
  const scene = asScene(subject);
  const format = asciiFormats.find((name) => name === endingOf(path));
  if (!format) throw new MeshrayError(`cannot save text as ${path}. End the name in ${listEndings(asciiFormats)}.`);
  await saveFile(path, encodeAscii(scene, format, options), { inputs: scene.files });
}
