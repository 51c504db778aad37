import { quote } from '../check/suggest.js';
import { MeshrayError } from '../error.js';
import type { Mesh } from '../mesh/mesh.js';
import type { RenderOptions } from '../render/render.js';
import { asScene } from '../render/render.js';
import { checkOptionKeys, renderKeys } from '../scene/option-keys.js';
import type { Scene } from '../scene/scene.js';
import { renderAsciiFrames } from './ascii.js';
import type { AsciiOptions } from './ascii-options.js';
import type { FrameSelection } from './sequence.js';

export type { FrameSelection };

export const asciiFormats = ['txt', 'ans', 'cast', 'gif'] as const;
export type AsciiFormat = (typeof asciiFormats)[number];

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
 * Renders a scene as text in a file format, giving its bytes frame by frame. `txt` and `ans` hold one frame unless
 * `frames` asks for more; `cast` and `gif` hold them all. All but `txt` are in colour unless `color` says otherwise.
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
  const colored = { ...options, color: options.color ?? 'true' };
  // Players of recordings can't be asked whether they show pictures.
  const recorded = { ...colored, graphics: undefined };
  if (format === 'txt') yield* pages(scene, { ...options, color: 'never' });
  else if (format === 'ans') yield* pages(scene, colored);
  else if (format === 'cast') yield* (await import('./text/asciicast.js')).asciicast(asScene(scene), recorded);
  else if (format === 'gif') yield* (await import('./gif/text-gif.js')).textGif(asScene(scene), recorded);
  else throw new MeshrayError(`unknown text format ${quote(format)}. Use one of ${asciiFormats.join(', ')}.`);
}

/** Frames with a form feed between them. */
async function* pages(scene: Scene | Mesh, options: AsciiOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  let separator = '';
  for await (const text of renderAsciiFrames(scene, { ...options, frame: options.frame ?? 0 })) {
    yield encoder.encode(`${separator}${text}\n`);
    separator = '\f';
  }
}
