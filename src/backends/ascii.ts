import type { Mesh } from '../mesh/mesh.js';
import { asScene } from '../render/render.js';
import { checkOptionKeys, renderKeys } from '../scene/option-keys.js';
import type { Scene } from '../scene/scene.js';
import type { AsciiOptions } from './ascii-options.js';
import { type FrameSelection, selectFrames } from './sequence.js';
import { Survey } from './text/survey.js';
import { drawFrames, toText } from './text/text-frames.js';
import { TextRenderer } from './text/text-renderer.js';

export type { AsciiOptions };

/**
 * Renders one frame as lines of text, with no newline after the last. It has no colour unless asked.
 *
 * @example
 * console.log(await renderAscii(torus(), { columns: 80, rows: 24, glyphs: 'ramp' }));
 */
export async function renderAscii(scene: Scene | Mesh, options: AsciiOptions = {}): Promise<string> {
  checkOptionKeys(options, renderKeys);
  return toText(await new TextRenderer(new Survey(asScene(scene), options), options).draw({}));
}

/**
 * Renders an animation's frames as text, one at a time. The scene is measured only once.
 *
 * @example
 * for await (const text of renderAsciiFrames(torus(), { turntable: true })) console.log(text);
 */
export async function* renderAsciiFrames(
  scene: Scene | Mesh,
  options: AsciiOptions & FrameSelection = {},
): AsyncGenerator<string> {
  checkOptionKeys(options, renderKeys);
  const survey = new Survey(asScene(scene), options);
  const frames = selectFrames(options, survey.timeline.frames);
  for await (const screenful of drawFrames(new TextRenderer(survey, options), frames)) yield toText(screenful);
}
