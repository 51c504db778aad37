import type { Mesh } from '../mesh/mesh.js';
import type { Scene } from '../scene/scene.js';
import type { AsciiOptions } from './ascii-options.js';
import type { Cells } from './cells/cells.js';
import type { FrameSelection } from './sequence.js';
import { createTextRenderer } from './text/text-renderer.js';

/**
 * Renders one frame as lines of text, with no newline after the last. It has no colour unless asked.
 *
 * @example
 * console.log(await renderAscii(torus(), { columns: 80, rows: 24, glyphs: 'ramp' }));
 */
export async function renderAscii(scene: Scene | Mesh, options: AsciiOptions = {}): Promise<string> {
  const renderer = createTextRenderer(scene, options);
  return renderer.toText(await renderer.draw());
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
  const renderer = createTextRenderer(scene, options);
  for await (const screenful of renderer.drawFrames(options)) yield renderer.toText(screenful);
}

/**
 * Renders one frame as a grid of characters and colours, for a program that draws them itself.
 *
 * @example
 * const { columns, glyphs } = await renderCells(torus(), { columns: 80, rows: 24 });
 * console.log(String.fromCodePoint(...glyphs.subarray(12 * columns, 13 * columns)));
 */
export async function renderCells(scene: Scene | Mesh, options: AsciiOptions = {}): Promise<Cells> {
  return (await createTextRenderer(scene, { ...options, graphics: undefined }).draw()) as Cells;
}
