import { checkLimit } from '../../limits.js';
import { runScript } from '../../scene/run-script.js';
import type { Scene } from '../../scene/scene.js';
import type { AsciiOptions } from '../ascii-options.js';
import type { Cells } from '../cells/cells.js';
import { glyphHeight, glyphWidth } from '../cells/font.js';
import { packColor } from '../cells/palette.js';
import type { FrameSelection } from '../sequence.js';
import { paintCells } from '../text/paint-cells.js';
import { createTextRenderer } from '../text/text-renderer.js';
import { writeGif } from './write-gif.js';

const DARK = { paper: 0x0d0d12, pen: 0xe8e8e8 };
const LIGHT = { paper: 0xffffff, pen: 0x1a1a1a };

/** The text animation as a terminal would show it. */
export function textGif(scene: Scene, options: AsciiOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const renderer = createTextRenderer(scene, { ...options, cellAspect: glyphHeight / glyphWidth });
  const { columns, rows, invert, paper, isTransparent } = renderer.settings;
  const [width, height] = [columns * glyphWidth, rows * glyphHeight];
  checkLimit('imageSide', Math.max(width, height), `pixels along a GIF of ${columns} columns by ${rows} rows`);
  checkLimit('imagePixels', width * height, `pixels in a GIF of ${columns} columns by ${rows} rows`);
  const theme = { ...(invert ? LIGHT : DARK), ...(paper && { paper: packColor(...paper) }), isTransparent };
  const draw = async (frame: number, onProgress?: (fraction: number) => void) =>
    paintCells((await renderer.draw({ frame, onProgress })) as Cells, theme);
  const script = options.onFrame && ((frame: number) => runScript(scene, options, frame));
  const { timeline } = renderer.analysis;
  return writeGif({ timeline, isTransparent, dither: false, runScript: script, draw, probe: draw }, options);
}
