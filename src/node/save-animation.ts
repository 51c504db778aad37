import { extname } from 'node:path';
import type { AsciiOptions } from '../backends/ascii-options.js';
import { asciiFormats, encodeAscii, encodeGif } from '../backends/encode.js';
import { toPng } from '../backends/png.js';
import { type FrameSelection, selectFrames } from '../backends/sequence.js';
import { MeshrayError } from '../error.js';
import type { Mesh } from '../mesh/mesh.js';
import { asScene, type RenderOptions, renderFrames } from '../render/render.js';
import { checkOptionKeys, renderKeys } from '../scene/option-keys.js';
import type { Scene } from '../scene/scene.js';
import { timeline } from '../scene/take-snapshot.js';
import { checkWritable, saveFile } from './save.js';

/** The last run of # in a file's name. */
const FRAME_NUMBER = /#+(?=[^#/\\]*$)/;

/** `frames/donut-####.png` and 7 give `frames/donut-0007.png`. */
export function numberedPath(pattern: string, frame: number): string {
  return pattern.replace(FRAME_NUMBER, (hashes) => String(frame).padStart(hashes.length, '0'));
}

/**
 * Saves an animation as a GIF, or as one PNG a frame with its number in place of `####`.
 *
 * @example
 * await saveAnimation(torus(), 'output/spin.gif', { turntable: true, width: 400, height: 300 });
 */
export async function saveAnimation(
  subject: Scene | Mesh,
  path: string,
  options: RenderOptions & FrameSelection = {},
): Promise<void> {
  checkOptionKeys(options, renderKeys);
  const scene = asScene(subject);
  const inputs = scene.files;
  if (formatOf(path) === 'gif') return saveFile(path, encodeGif(scene, options), { inputs });
  if (formatOf(path) !== 'png' || !FRAME_NUMBER.test(path)) {
    throw new MeshrayError(`cannot save an animation as ${path}. Use a name like spin.gif or spin-####.png.`);
  }
  const frames = [...selectFrames(options, timeline(scene, options).frames)];
  await checkWritable(numberedPath(path, frames[0]), { inputs });
  for await (const frame of renderFrames(scene, { ...options, frames })) {
    await saveFile(numberedPath(path, frame.index), toPng(frame), { inputs });
  }
}

/**
 * Saves a scene as text. The name's ending picks the format: `.txt`, `.ans`, `.cast` or `.gif`.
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
  const format = asciiFormats.find((name) => name === formatOf(path));
  if (!format) throw new MeshrayError(`cannot save text as ${path}. End the name in .txt, .ans, .cast or .gif.`);
  await saveFile(path, encodeAscii(scene, format, options), { inputs: scene.files });
}

function formatOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}
