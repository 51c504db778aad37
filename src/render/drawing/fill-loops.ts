import { around, boxOf, type Loop } from '../../shapes/outline/polygon.js';

/** Each row of pixels is sampled along this many lines. Along one, coverage is exact. */
const SCANLINES = 16;

/** A scanline fill by the nonzero rule. Calls `paint` for each pixel of a picture that the loops cover any of. */
export function fillLoops(
  loops: readonly Loop[],
  width: number,
  height: number,
  paint: (pixel: number, coverage: number) => void,
): void {
  // The box has y up, and the picture has it down.
  const { bottom: minY, top: maxY } = boxOf(loops);
  const [firstRow, endRow] = [Math.max(0, Math.floor(minY)), Math.min(height, Math.ceil(maxY))];
  if (!(firstRow < endRow)) return;
  const scanlines = Array.from({ length: (endRow - firstRow) * SCANLINES }, (): { x: number; turn: number }[] => []);
  const scanlineAt = (y: number) =>
    Math.min(scanlines.length, Math.max(0, Math.ceil((y - firstRow) * SCANLINES - 0.5)));
  for (const loop of loops) {
    for (const [index, a] of loop.entries()) {
      const b = around(loop, index + 1);
      for (let line = scanlineAt(Math.min(a.y, b.y)); line < scanlineAt(Math.max(a.y, b.y)); line++) {
        const x = a.x + ((b.x - a.x) * (firstRow + (line + 0.5) / SCANLINES - a.y)) / (b.y - a.y);
        scanlines[line].push({ x: Math.min(width, Math.max(0, x)), turn: Math.sign(b.y - a.y) });
      }
    }
  }

  const coverages = new Float64Array(width);
  for (let row = firstRow; row < endRow; row++) {
    let [left, right] = [width, 0];
    for (const crossings of scanlines.splice(0, SCANLINES)) {
      crossings.sort((a, b) => a.x - b.x);
      for (let index = 0, winding = 0; index + 1 < crossings.length; index++) {
        winding += crossings[index].turn;
        if (winding === 0) continue;
        const [from, to] = [crossings[index].x, crossings[index + 1].x];
        [left, right] = [Math.min(left, Math.floor(from)), Math.max(right, to)];
        for (let x = Math.floor(from); x < to; x++)
          coverages[x] += (Math.min(to, x + 1) - Math.max(from, x)) / SCANLINES;
      }
    }
    for (let x = left; x < right; x++) {
      if (coverages[x] > 0) paint(row * width + x, Math.min(1, coverages[x]));
      coverages[x] = 0;
    }
  }
}
