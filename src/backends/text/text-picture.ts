import { checkLimit } from '../../limits.js';
import type { Scene } from '../../scene/scene.js';
import type { AsciiOptions } from '../ascii-options.js';
import type { Cells } from '../cells/cells.js';
import { glyphHeight, glyphWidth } from '../cells/font.js';
import { packColor } from '../cells/palette.js';
import type { FrameSelection } from '../sequence.js';
import { paintCells, type Theme } from './paint-cells.js';
import { createTextRenderer } from './text-renderer.js';

const DARK = { paper: 0x0d0d12, pen: 0xe8e8e8 };
const LIGHT = { paper: 0xffffff, pen: 0x1a1a1a };

/** A renderer for text that is to be drawn as a terminal would, and that terminal's colours. */
export function themedRenderer(scene: Scene, options: AsciiOptions & FrameSelection) {
  const renderer = createTextRenderer(scene, { ...options, cellAspect: glyphHeight / glyphWidth });
  const { invert, paper, isTransparent } = renderer.settings;
  const theme: Theme = { ...(invert ? LIGHT : DARK), ...(paper && { paper: packColor(...paper) }), isTransparent };
  return { renderer, theme };
}

/** The same for a format of pixels, which messages call `kind`. */
export function pictureRenderer(scene: Scene, options: AsciiOptions & FrameSelection, kind: string) {
  const { renderer, theme } = themedRenderer(scene, options);
  const { columns, rows } = renderer.settings;
  const [width, height] = [columns * glyphWidth, rows * glyphHeight];
  checkLimit('imageSide', Math.max(width, height), `pixels along ${kind} of ${columns} columns by ${rows} rows`);
  checkLimit('imagePixels', width * height, `pixels in ${kind} of ${columns} columns by ${rows} rows`);
  return { renderer, paint: (screenful: Cells | string) => paintCells(screenful as Cells, theme) };
}
