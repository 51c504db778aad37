import { eastAsianWidth } from 'get-east-asian-width';
import type { Mark } from '../../render/marks.js';
import type { Point } from '../../shapes/outline/polygon.js';
import { type Cells, codePoints, SPACE } from '../cells/cells.js';
import { NO_INK } from '../cells/palette.js';

/** A sheet's own signs, for styles that promise ASCII. */
const PLAIN: Record<string, string> = { '×': 'x', µ: 'u', '…': '~' };

/** Whatever doesn't take exactly one cell, such as a control code or an emoji in a model's name, is a question mark. */
function toGlyph(character: string): number {
  const [glyph] = codePoints(PLAIN[character] ?? character);
  const isNarrow = /[\p{L}\p{N}\p{P}\p{S} ]/u.test(character) && eastAsianWidth(glyph) === 1;
  return isNarrow && !/\p{Default_Ignorable_Code_Point}/u.test(character) ? glyph : '?'.charCodeAt(0);
}

/** Writes a sheet's labels and dimensions as characters. `cellWidth` and `cellHeight` are in the marks' units. */
export function writeMarks(cells: Cells, marks: readonly Mark[], cellWidth: number, cellHeight: number): void {
  const cellOf = ({ x, y }: Point) => [Math.floor(x / cellWidth), Math.floor(y / cellHeight)];
  function put([column, row]: number[], character: string, onlyIfBlank = false): void {
    if (!(column >= 0 && column < cells.columns && row >= 0 && row < cells.rows)) return;
    const cell = row * cells.columns + column;
    const isBlank = cells.glyphs[cell] === SPACE && cells.background[cell] === NO_INK;
    if (isBlank || !onlyIfBlank) cells.set(cell, toGlyph(character), NO_INK);
  }

  for (const mark of marks) {
    if (mark.kind === 'line') {
      const [x, y] = [mark.to.x - mark.from.x, mark.to.y - mark.from.y];
      const stroke = Math.abs(y) < 0.3 * Math.abs(x) ? '-' : Math.abs(x) < 0.3 * Math.abs(y) ? ':' : '.';
      const steps = Math.ceil(Math.max(Math.abs(x) / cellWidth, Math.abs(y) / cellHeight));
      for (let step = 0; step <= steps; step++)
        put(cellOf({ x: mark.from.x + (x * step) / steps, y: mark.from.y + (y * step) / steps }), stroke, true);
    } else if (mark.kind === 'arrow') {
      const { x, y } = mark.direction;
      put(cellOf(mark.tip), Math.abs(x) > Math.abs(y) ? (x > 0 ? '>' : '<') : y > 0 ? 'v' : '^');
    } else if (mark.kind === 'text') {
      const characters = [...mark.text];
      const [column, row] = cellOf({ ...mark.center, x: mark.center.x - ((characters.length - 1) * cellWidth) / 2 });
      for (const [index, character] of characters.entries()) put([column + index, row], character);
    }
  }
}
