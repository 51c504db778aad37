import { cached } from '../../cached.js';
import { codePoints } from '../cells/cells.js';
import { asciiBitmap, glyphHeight, glyphWidth } from '../cells/font.js';
import { Moments } from './moments.js';

/** The characters that outlines are drawn with. */
const STROKES = codePoints('_.-\'"/\\|');

/** How much a stroke gains by being long, against lying close to the line. */
const LENGTH_REWARD = 0.3;

/** The moments of each stroke's ink in the font, measured once for each shape of cell. */
export const strokeInks = cached((cellAspect: number) =>
  STROKES.map((glyph) => {
    const moments = new Moments();
    asciiBitmap(glyph)?.forEach((ink, pixel) => {
      const x = ((pixel % glyphWidth) + 0.5) / glyphWidth;
      const y = (Math.floor(pixel / glyphWidth) + 0.5) / glyphHeight;
      moments.add(x, y * cellAspect, ink);
    });
    return moments;
  }),
);

/**
 * Picks the character whose ink best follows a line. Lengths are in cell widths, and y runs down.
 * The line passes through (x, y), measured from the cell's top left, along the unit vector (dx, dy).
 */
export function matchStroke(inks: readonly Moments[], x: number, y: number, dx: number, dy: number): number {
  let best = 0;
  let minCost = Infinity;
  for (let i = 0; i < STROKES.length; i++) {
    const ink = inks[i];
    const offset = (ink.y - y) * dx - (ink.x - x) * dy;
    const distance = Math.sqrt(offset * offset + ink.variance(-dy, dx));
    const cost = distance - LENGTH_REWARD * Math.sqrt(ink.variance(dx, dy));
    if (cost >= minCost) continue;
    minCost = cost;
    best = i;
  }
  return STROKES[best];
}
