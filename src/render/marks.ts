import type { Rgb } from '../maths/color.js';
import type { Point } from '../shapes/outline/polygon.js';
import type { Frame } from './frame.js';

/**
 * What is written on a sheet. Points are measured from its top left corner in widths of a pixel, on both axes. Without a
 * colour, a mark has the sheet's own ink.
 */
export type Mark = { color?: Rgb } & (
  | { kind: 'line' | 'extension'; from: Point; to: Point }
  /** `direction` is a unit vector. */
  | { kind: 'arrow'; tip: Point; direction: Point }
  | { kind: 'text'; text: string; center: Point }
);

/** The size of a sheet's text, in the same units. */
export interface Lettering {
  lineHeight: number;
  widthOf(text: string): number;
  /** Whether the marks are characters, which are too coarse for a set of axes. */
  isCoarse: boolean;
}

/** An option: the grid of characters that the frame will become. A sheet's marks are then left to the caller to write. */
export const textGrid = Symbol();
export type TextGrid = { columns: number; rows: number };

export const unwrittenMarks = new WeakMap<Frame, readonly Mark[]>();
