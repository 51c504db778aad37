import type { Cells } from '../cells/cells.js';
import type { Palette } from '../cells/palette.js';
import type { Contrast } from './contrast.js';

/** How many rays a cell gets. */
export type Grid = readonly [across: number, down: number];

/** A frame rendered with `across` × `down` pixels to each cell. See `Frame` for the arrays. */
export interface Samples {
  width: number;
  height: number;
  across: number;
  down: number;
  linear: Float32Array;
  /** Only there if the style asks for it. */
  geometry: Float32Array;
  /** Only for a line drawing. */
  ink?: Float32Array;
  /** Only in a mirror room, whose own surfaces have light but no geometry: 1 for each cell that shows its floor. */
  floor?: Uint8Array;
}

/** Decides how dense a cell's glyph should be, from 0 to 1, given the mean luminance of what its rays hit. */
export interface Tone {
  level(samples: Samples, column: number, row: number, luminance: number): number;
}

export interface Look {
  /** Code points from dark to bright, if the user chose them. */
  ramp?: readonly number[];
  /** Dark ink on light paper: the densest glyph stands for the least light. */
  invert: boolean;
  palette: Palette;
  contrast: Contrast;
  tone: Tone;
}

/** Fills blank cells. */
export type Painter = (samples: Samples, look: Look, cells: Cells) => void;

/** A way of turning samples into characters. To add one, write its file and list it in `styles.ts`. */
export interface GlyphStyle {
  /** Finest first. Large screens and slow scenes get the coarser ones. */
  grids: readonly Grid[];
  /** Whether it finds edges, which takes geometry. */
  drawsEdges: boolean;
  /** Whether it shades by `look.tone`, which takes geometry. */
  needsRelief: boolean;
  /** Whether a scene with no tone mapping is shaded by its linear luminance, with no relief. */
  canBeLiteral?: boolean;
  /** Called once for each renderer. Make scratch objects here, so that no frame has to. */
  createPainter(grid: Grid, cellAspect: number): Painter;
}

/** The glyph for a brightness from 0 to 1. Each of the ramp's glyphs has an equal share of that range. */
export function pickGlyph(ramp: readonly number[], level: number, invert: boolean): number {
  const step = Math.min(ramp.length - 1, (level * ramp.length) | 0);
  return ramp[invert ? ramp.length - 1 - step : step];
}
