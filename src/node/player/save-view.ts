import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { toPng } from '../../backends/png.js';
import type { TextRenderer } from '../../backends/text/text-renderer.js';
import { type RenderOptions, render } from '../../render/render.js';
import { saveFile } from '../save.js';

const LONGER_SIDE = 1280;

/** Saves what the player shows as a full-quality picture under a new name, and resolves to its path. */
export async function saveView(
  { analysis, settings }: TextRenderer,
  name: string,
  options: RenderOptions,
): Promise<string> {
  const sides = [settings.columns, settings.rows * settings.cellAspect];
  const [width, height] = sides.map((side) => Math.ceil((side * LONGER_SIDE) / Math.max(...sides)));
  const frame = await render(analysis.scene, { ...options, width, height, framing: analysis.framing });
  for (let number = 1; ; number++) {
    const path = join('output', `${parse(name).name}-view-${number}.png`);
    if (existsSync(path)) continue;
    await saveFile(path, toPng(frame));
    return path;
  }
}
