import type { Frame } from '../../render/frame.js';

/**
 * Nearest-depth upsampling. Each sample of a `fine` frame takes the light of the one, of four round it in a `coarse`
 * frame, that is on the same surface. Colour then stops at outlines, though it was traced far more sparsely.
 * With `fillsMisses`, a miss takes the light of the furthest.
 */
export function upsampleLight(coarse: Required<Frame>, fine: Required<Frame>, fillsMisses = false): Float32Array {
  const linear = new Float32Array(fine.geometry.length);
  const columns = neighbours(fine.width, coarse.width, 4);
  const rows = neighbours(fine.height, coarse.height, 4 * coarse.width);
  for (let y = 0, to = 0; y < fine.height; y++) {
    for (let x = 0; x < fine.width; x++, to += 4) {
      const depth = fine.geometry[to + 3];
      if (depth === 0 && !fillsMisses) continue;
      let from = rows[2 * y] + columns[2 * x];
      let minGap = gapBetween(coarse.geometry[from + 3], depth);
      for (let other = 1; other < 4 && (depth === 0 || minGap > SAME_SURFACE * depth); other++) {
        const candidate = rows[2 * y + (other >> 1)] + columns[2 * x + (other & 1)];
        const gap = gapBetween(coarse.geometry[candidate + 3], depth);
        if (gap >= minGap) continue;
        minGap = gap;
        from = candidate;
      }
      const scale = 1 / (coarse.linear[from + 3] || 1);
      linear[to] = coarse.linear[from] * scale;
      linear[to + 1] = coarse.linear[from + 1] * scale;
      linear[to + 2] = coarse.linear[from + 2] * scale;
      linear[to + 3] = 1;
    }
  }
  return linear;
}

function gapBetween(coarseDepth: number, depth: number): number {
  return depth === 0 ? -coarseDepth : Math.abs(coarseDepth - depth);
}

/** A sample whose depth is within this share is taken without looking further. */
const SAME_SURFACE = 0.03;

/** For each fine sample along one side, the offsets of the nearest coarse sample and of the next nearest. */
function neighbours(fineCount: number, coarseCount: number, stride: number): Int32Array {
  const offsets = new Int32Array(2 * fineCount);
  for (let i = 0; i < fineCount; i++) {
    const place = ((i + 0.5) * coarseCount) / fineCount;
    const nearest = Math.floor(place);
    const next = place - nearest < 0.5 ? Math.max(0, nearest - 1) : Math.min(coarseCount - 1, nearest + 1);
    offsets[2 * i] = stride * nearest;
    offsets[2 * i + 1] = stride * next;
  }
  return offsets;
}
