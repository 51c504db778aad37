import type { GlyphStyleName } from '../../scene/schema/settings.js';
import { blocks } from './blocks.js';
import { braille } from './braille.js';
import { ramp } from './ramp.js';
import { shape } from './shape.js';
import type { GlyphStyle } from './style.js';

/** The style for each name that a scene file can give. */
export const glyphStyles: Record<GlyphStyleName, GlyphStyle> = {
  shape,
  ramp,
  blocks,
  braille,
  /** What `pixels` looks like in a terminal that can't show pictures. */
  pixels: blocks,
};
