// The picture of `meshray diff` goes where `render` or `ascii` would put it.
import { textFormats } from '../../../backends/text-formats.js';
import { MeshrayError, type Scene, terminalColor } from '../../../node/index.js';
import { formatOf, pictureFormats } from '../../../node/picture-formats.js';
import type { Flags } from '../../flags.js';
import type { Input } from '../../input.js';
import { allowsBlank, pictureOptions, textOptions } from '../../options.js';
import { planOutputs } from '../../outputs.js';
import { startProgress } from '../../progress.js';

/** A --size that is wider than this was meant as pixels. */
const MAX_COLUMNS = 399;
const SUMMARY_ROWS = 4;

/** Checks the flags for the picture before any model is read, and gives the function that makes it. */
export function planPicture(input: Input, flags: Flags): (scene: Scene, signal?: AbortSignal) => Promise<void> {
  const { output, json, size } = flags;
  if (output === undefined || (formatOf(output, textFormats) && !formatOf(output, pictureFormats))) {
    textOptions(flags);
    if (output === undefined && json) return async () => {};
    if (output === undefined && size && size[0] > Math.max(MAX_COLUMNS, process.stdout.columns ?? 0)) {
      throw new MeshrayError('--size is in columns and rows here. For a picture in pixels, add -o diff.png');
    }
    return async (scene, signal) => {
      const { showText } = await import('../ascii.js');
      await showText(forTerminal(scene, flags), withGlyphs(flags), signal, SUMMARY_ROWS);
    };
  }
  const options = pictureOptions(flags);
  const [planned] = planOutputs([input], flags);
  return async (scene, signal) => {
    const { renderOutput } = await import('../../render-output.js');
    await renderOutput({
      ...planned,
      scene,
      flags,
      options: { ...options, signal, onProgress: startProgress(), allowBlank: allowsBlank(scene, flags) },
      saveOptions: { inputs: scene.files },
    });
  };
}

function hasColor({ output, color = 'auto' }: Flags): boolean {
  if (output === undefined) return terminalColor(color) !== 'never';
  return color !== 'never' && !/\.txt$/i.test(output);
}

/** Blocks fill each cell with its colour, where letters would show a small change as a stroke or two. */
export function withGlyphs(flags: Flags): Flags {
  return flags.glyphs || flags.ramp || !hasColor(flags) ? flags : { ...flags, glyphs: 'blocks' };
}

/** With no colours, only brightness can show where the changes are. */
export function forTerminal(scene: Scene, flags: Flags): Scene {
  if (hasColor(flags)) return scene;
  const bright = { color: 'white', unlit: true };
  scene.materials = { unchanged: { color: '#3a3a3a', specular: 0 }, added: bright, removed: bright };
  return scene;
}
