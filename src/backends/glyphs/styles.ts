import { blocks } from './blocks.js';
import { braille } from './braille.js';
import { ramp } from './ramp.js';
import { shape } from './shape.js';

/** Every glyph style, in the order that the player steps through them. */
export const glyphStyles = {
  shape,
  ramp,
  blocks,
  braille,
  /** What `pixels` looks like in a terminal that can't show pictures. */
  pixels: blocks,
};

export type GlyphStyleName = keyof typeof glyphStyles;
export const glyphStyleNames = Object.keys(glyphStyles) as GlyphStyleName[];
