import { describe, expect, it } from 'vitest';
import { box, Scene, sphere } from '../../src/node/index.js';
import * as kernel from '../../src/render/generated/layout.js';
import { glowing } from '../render/pixels.js';
import { DRAWS, misfit, misfitOfSampler, seededRandom, UNLIKELY } from './chi-square.js';
import { arena, engine, loadEntry, pack, thread } from './harness.js';

const samplers = await loadEntry('test/kernel/samplers-entry.ts');

const misfitOf = (kind, render) =>
  misfitOfSampler(
    (x, y) => samplers[`pickFrom${kind}`](render, thread.address, x, y),
    thread.lightSample + kernel.LightSample.offsets.direction,
    (x, y, z) => samplers[`pdfOf${kind}`](render, thread.address, x, y, z),
  );

const renderOf = async (scene) => (await pack(scene)).render;

describe('directions fall as their pdf says', () => {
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
