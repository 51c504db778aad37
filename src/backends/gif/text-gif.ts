import { runScript } from '../../scene/run-script.js';
import type { Scene } from '../../scene/scene.js';
import type { AsciiOptions } from '../ascii-options.js';
import type { FrameSelection } from '../sequence.js';
import { pictureRenderer } from '../text/text-picture.js';
import { writeGif } from './write-gif.js';

/** The text animation as a terminal would show it. */
export function textGif(scene: Scene, options: AsciiOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const { renderer, paint } = pictureRenderer(scene, options, 'a GIF');
  const { isTransparent } = renderer.settings;
  const draw = async (frame: number, onProgress?: (fraction: number) => void) =>
    paint(await renderer.draw({ frame, onProgress }));
  const script = options.onFrame && ((frame: number) => runScript(scene, options, frame));
  const { timeline } = renderer.analysis;
  return writeGif({ timeline, isTransparent, dither: false, runScript: script, draw, probe: draw }, options);
}
