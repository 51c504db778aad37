import { describe, expect, it } from 'vitest';
import { box, Scene, sphere } from '../../src/node/index.js';
import * as kernel from '../../src/render/generated/layout.js';
import { glowing } from '../render/pixels.js';
import { arena, engine, loadEntry, pack, thread } from './harness.js';

const DRAWS = 30_000;
const [ROWS, COLUMNS, STEPS] = [12, 16, 20];
/** A sound sampler strays this many standard deviations once in 30,000 seeds. */
const UNLIKELY = 4;

const samplers = await loadEntry('test/kernel/samplers-entry.ts');

/** Park and Miller's generator, which shares nothing with the kernel's. */
function seededRandom(seed) {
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
function misfit(observed, expected) {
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

function misfitOf(kind, subject, reference = subject) {
  const direction =
    kind === 'Bsdf'
      ? thread.indirectSample + kernel.BsdfSample.offsets.direction
      : thread.lightSample + kernel.LightSample.offsets.direction;
  const [pick, pdfAt] = [samplers[`pickFrom${kind}`], samplers[`pdfOf${kind}`]];
  return misfit(
    observedCounts((x, y, z) => pick(subject, thread.address, x, y, z), direction),
    expectedCounts((x, y, z) => pdfAt(reference, thread.address, x, y, z)),
  );
}

function bsdfOf({ tilt, roughness, metallic = 0, transmission = 0, specular = 1, thin = false, isFront = true }) {
  const angle = (tilt * Math.PI) / 180;
  const surface = arena.create(kernel.Surface, {
    material: arena.create(kernel.Material, { specular, specularColor: [1, 1, 1], transmission, thin, ior: 1.5 })
      .address,
    toEye: [Math.sin(angle) * 0.6, Math.sin(angle) * 0.8, Math.cos(angle)],
    normal: [0, 0, 1],
    geometricNormal: [0, 0, 1],
    color: [0.8, 0.5, 0.2],
    metallic,
    roughness,
    isFront,
  });
  const bsdf = new kernel.Bsdf(engine.heap, new kernel.Thread(engine.heap, engine.createScratch()).bsdf);
  bsdf.surface = surface.address;
  samplers.setUpBsdf(bsdf.address);
  return bsdf.address;
}

const renderOf = async (scene) => (await pack(scene)).render;

describe('directions fall as their pdf says', () => {
  const materials = {
    matte: { roughness: 1, specular: 0 },
    plastic: { roughness: 0.4 },
    'satin metal': { roughness: 0.35, metallic: 1 },
    'rough metal': { roughness: 1, metallic: 1 },
    'frosted glass': { roughness: 0.6, transmission: 1 },
    'frosted glass, from inside': { roughness: 0.6, transmission: 1, isFront: false },
    'a thin frosted sheet': { roughness: 0.5, transmission: 1, thin: true },
    'a blend of all': { roughness: 0.7, metallic: 0.3, transmission: 0.5 },
  };
  it.each(Object.keys(materials))('off %s', (name) => {
    for (const tilt of [10, 50, 80])
      expect(misfitOf('Bsdf', bsdfOf({ ...materials[name], tilt })), `at ${tilt}°`).toBeLessThan(UNLIKELY);
  });

  it('and not as that of a slightly rougher metal', () => {
    const [metal, rougher] = [0.5, 0.53].map((roughness) => bsdfOf({ tilt: 50, roughness, metallic: 1 }));
    expect(misfitOf('Bsdf', metal, rougher)).toBeGreaterThan(UNLIKELY);
  });

  it('toward an environment map', async () => {
    const random = seededRandom(7);
    const data = Float32Array.from({ length: 16 * 8 * 3 }, (_, at) => (at < 48 ? 0 : random() ** 4 * 10));
    const lights = [{ type: 'environment', image: { width: 16, height: 8, data }, rotate: 25 }];
    expect(misfitOf('Environment', await renderOf(new Scene({ lights }).add(box())))).toBeLessThan(UNLIKELY);
  });

  const camera = { position: [0.3, -0.2, 0.1], target: [0, 0, -1] };
  it('toward the faces of a glowing box', async () => {
    const parts = { left: glowing([1, 1, 1]), top: glowing([0.1, 0.9, 0.1]) };
    const scene = new Scene({ camera, lights: [] }).add(box(), { material: glowing([0.2, 0.2, 0.2]), parts });
    expect(misfitOf('Emitters', await renderOf(scene))).toBeLessThan(UNLIKELY);
  });

  it('toward thousands of glowing triangles, stretched and mirrored', async () => {
    const transform = [{ scale: [-1, 2, 1.5] }, { rotate: 30, axis: 'x' }];
    const scene = new Scene({ camera, lights: [] }).add(sphere(), { material: glowing([1, 1, 1]), transform });
    expect(misfitOf('Emitters', await renderOf(scene))).toBeLessThan(UNLIKELY);
  });
});

it('spreads 64 samples with one in each box of area 1/64, whatever its shape', () => {
  const address = arena.allocate(16);
  for (const key of [0, 1, 0xdeadbeef]) {
    const points = Array.from({ length: 64 }, (_, index) => {
      samplers.writeSobol(index, key, address);
      return [...engine.heap.floats(address, 4)];
    });
    for (const columns of [1, 2, 4, 8, 16, 32, 64]) {
      for (const lane of [0, 2]) {
        const boxes = points.map(
          (point) => Math.floor(point[lane] * columns) + columns * Math.floor((point[lane + 1] * 64) / columns),
        );
        expect(new Set(boxes).size).toBe(64);
      }
    }
  }
});

it.each([
  ['along a pixel’s samples', (draw) => [draw, 7]],
  ['along keys', (draw) => [3, draw]],
])('gives four even, independent numbers of noise %s', (_, argumentsOf) => {
  const address = arena.allocate(16);
  const counts = new Array(6 ** 4).fill(0);
  for (let draw = 0; draw < DRAWS; draw++) {
    samplers.writeNoise(...argumentsOf(draw), address);
    counts[engine.heap.floats(address, 4).reduce((cell, value) => cell * 6 + Math.floor(value * 6), 0)]++;
  }
  expect(misfit(counts, new Array(6 ** 4).fill(DRAWS / 6 ** 4))).toBeLessThan(UNLIKELY);
});
