import { quote } from '../check/suggest.js';
import { MeshrayError } from '../error.js';
import type { Mesh } from '../mesh/mesh.js';
import type { RenderOptions } from '../render/render.js';
import { asScene } from '../scene/as-scene.js';
import { checkOptionKeys, renderKeys } from '../scene/option-keys.js';
import type { Scene } from '../scene/scene.js';
import type { AsciiOptions } from './ascii-options.js';
import type { FrameSelection } from './sequence.js';
import { type TextFormat, textFormats } from './text-formats.js';

export type AsciiFormat = keyof typeof textFormats;
export const asciiFormats = Object.keys(textFormats) as readonly AsciiFormat[];

/**
 * Renders an animation as a dithered GIF, giving its bytes frame by frame.
 *
 * @example
 * await writeFile('spin.gif', encodeGif(torus(), { turntable: true, width: 400, height: 300 }));
 */
export async function* encodeGif(
  scene: Scene | Mesh,
  options: RenderOptions & FrameSelection = {},
): AsyncGenerator<Uint8Array> {
  checkOptionKeys(options, renderKeys);
  const { pictureGif } = await import('./gif/picture-gif.js');
  yield* pictureGif(asScene(scene), options);
}

/**
 * Renders an animation as an APNG, with every colour and soft transparency, giving its bytes frame by frame.
 *
 * @example
 * await writeFile('spin.apng', encodeApng(torus(), { turntable: true, duration: 2, background: 'transparent' }));
 */
export async function* encodeApng(
  scene: Scene | Mesh,
  options: RenderOptions & FrameSelection = {},
): AsyncGenerator<Uint8Array> {
  checkOptionKeys(options, renderKeys);
  const { pictureApng } = await import('./apng.js');
  yield* pictureApng(asScene(scene), options);
}

/**
 * Renders a scene as text in a file format, giving its bytes frame by frame. `txt` and `ans` hold one frame unless
 * `frames` asks for more; `png` and `svg` always hold one; `cast`, `gif` and `apng` hold them all. All but `txt` are in
 * colour unless `color` says otherwise.
 *
 * @example
 * await writeFile('spin.cast', encodeAscii(torus(), 'cast', { turntable: true }));
 */
export async function* encodeAscii(
  scene: Scene | Mesh,
  format: AsciiFormat,
  options: AsciiOptions & FrameSelection = {},
): AsyncGenerator<Uint8Array> {
  checkOptionKeys(options, renderKeys);
  if (!asciiFormats.includes(format)) {
    throw new MeshrayError(`unknown text format ${quote(format)}. Use one of ${asciiFormats.join(', ')}.`);
  }
  const { isAnimation, isStill, fixed, load }: TextFormat = textFormats[format];
  const frame = options.frame ?? (isAnimation || options.duration !== undefined ? undefined : 0);
  if (isStill && (options.frames ? options.frames.length > 1 : frame === undefined)) {
    throw new MeshrayError(`.${format} holds one frame. Pick one with --frame, or save a .gif, an .apng or a .cast.`);
  }
  yield* (await load())(asScene(scene), { ...options, frame, color: options.color ?? 'true', ...fixed });
}
