import { codePoints } from '../cells/cells.js';

/** The ink of a cell on a grid of 8 × 8: a byte for each row from the top, with the left column as its lowest bit. */
export type Mask = Uint8Array;

const maskOf = (rowAt: (y: number) => number): Mask => Uint8Array.from({ length: 8 }, (_, y) => rowAt(y));
const quadrants = (top: number, bottom: number) => maskOf((y) => (y < 4 ? top : bottom));
const [LEFT, RIGHT, BOTH] = [0x0f, 0xf0, 0xff];

/** The solid characters of Unicode's Block Elements. */
export const BLOCKS = new Map<number, Mask>([
  ...codePoints('▁▂▃▄▅▆▇█').map((glyph, i) => [glyph, maskOf((y) => (y >= 7 - i ? BOTH : 0))] as const),
  ...codePoints('▏▎▍▌▋▊▉').map((glyph, i) => [glyph, maskOf(() => (2 << i) - 1)] as const),
  ...Object.entries({
    '▘': quadrants(LEFT, 0),
    '▝': quadrants(RIGHT, 0),
    '▖': quadrants(0, LEFT),
    '▗': quadrants(0, RIGHT),
    '▀': quadrants(BOTH, 0),
    '▐': quadrants(RIGHT, RIGHT),
    '▛': quadrants(BOTH, LEFT),
    '▜': quadrants(BOTH, RIGHT),
    '▙': quadrants(LEFT, BOTH),
    '▟': quadrants(RIGHT, BOTH),
  }).map(([glyph, mask]) => [glyph.charCodeAt(0), mask] as const),
]);

/** A quarter more ink each. */
export const SHADES = codePoints('░▒▓█');

export const isFilled = (mask: Mask, x: number, y: number): boolean => ((mask[y] >> x) & 1) === 1;
