import type { RenderOptions } from '../render/render.js';

export const glyphStyleNames = ['shape', 'ramp', 'blocks', 'braille', 'pixels'] as const;
export type GlyphStyleName = (typeof glyphStyleNames)[number];
export type ColorDepth = 'never' | '16' | '256' | 'true';

export interface AsciiOptions extends RenderOptions {
  columns?: number;
  rows?: number;
  glyphs?: GlyphStyleName;
  ramp?: string;
  invert?: boolean;
  tint?: string;
  cellAspect?: number;
  color?: ColorDepth;
}
