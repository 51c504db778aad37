import { engine } from './harness.js';

export const DRAWS = 30_000;
const [ROWS, COLUMNS, STEPS] = [12, 16, 20];
/** A sound sampler strays this many standard deviations once in 30,000 seeds. */
export const UNLIKELY = 4;

/** Park and Miller's generator, which shares nothing with the kernel's. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return (state >>> 7) / 2 ** 24;
  };
}

/** How many of the draws should fall in each patch of the sphere. The last entry counts those that give no direction. */
function expectedCounts(pdfAt) {
  const counts = new Array(ROWS * COLUMNS).fill(0);
  const [tiltStep, turnStep] = [Math.PI / (ROWS * STEPS), (2 * Math.PI) / (COLUMNS * STEPS)];
  for (let row = 0; row < ROWS * STEPS; row++) {
    const [sine, cosine] = [Math.sin((row + 0.5) * tiltStep), Math.cos((row + 0.5) * tiltStep)];
    for (let column = 0; column < COLUMNS * STEPS; column++) {
      const turn = (column + 0.5) * turnStep - Math.PI;
      const perSteradian = pdfAt(sine * Math.cos(turn), sine * Math.sin(turn), cosine) / Math.PI;
      counts[Math.floor(row / STEPS) * COLUMNS + Math.floor(column / STEPS)] +=
        perSteradian * sine * tiltStep * turnStep * DRAWS;
    }
  }
  return [...counts, DRAWS - counts.reduce((sum, count) => sum + count)];
}

function observedCounts(pick, directionAddress) {
  const counts = new Array(ROWS * COLUMNS + 1).fill(0);
  const random = seededRandom(12_345);
  const direction = engine.heap.floats(directionAddress, 3);
  for (let draw = 0; draw < DRAWS; draw++) {
    const isFound = pick(random(), random(), random()) > 0;
    const [x, y, z] = direction;
    const row = Math.min(ROWS - 1, Math.floor((Math.atan2(Math.hypot(x, y), z) / Math.PI) * ROWS));
    const column = Math.floor((Math.atan2(y, x) / (2 * Math.PI) + 0.5) * COLUMNS) % COLUMNS;
    counts[isFound ? row * COLUMNS + column : ROWS * COLUMNS]++;
  }
  return counts;
}

/** Pearson's chi-square, with small counts pooled, in standard deviations by Wilson and Hilferty's approximation. */
export function misfit(observed, expected) {
  let [chiSquare, cells, pooledObserved, pooledExpected] = [0, 0, 0, 0];
  for (const [cell, count] of expected.entries()) {
    if (count < 10) {
      pooledObserved += observed[cell];
      pooledExpected += count;
    } else {
      chiSquare += (observed[cell] - count) ** 2 / count;
      cells++;
    }
  }
  chiSquare += (pooledObserved - pooledExpected) ** 2 / Math.max(pooledExpected, 10);
  return (Math.cbrt(chiSquare / cells) - 1 + 2 / (9 * cells)) / Math.sqrt(2 / (9 * cells));
}

/** How badly the directions that `pick` leaves at an address fit a pdf that is π times that per steradian. */
export const misfitOfSampler = (pick, directionAddress, pdfAt) =>
  misfit(observedCounts(pick, directionAddress), expectedCounts(pdfAt));
