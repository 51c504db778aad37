import { expect, test } from 'vitest';
import { plane, render, Scene, sphere } from '../../src/node/index.js';
import { glowing, matte } from './pixels.js';

const at = (...translate) => [{ translate }];
const settings = { mode: 'path', width: 32, height: 32, denoise: false, toneMap: 'none', linear: true };

/** A floor seen from just above, `side` across, under whatever is added. */
const floor = (lights, side) =>
  new Scene({ lights, camera: { position: [0, 0.1, 0], target: [0, 0, 0], up: [0, 0, -1], orthographic: side } }).add(
    plane({ size: 8 }),
    { material: matte([0.5, 0.5, 0.5]) },
  );

/** The mean red of the pixels between two distances from the middle, in halves of the picture's width. */
function meanOfRing({ linear, width }, inner, outer) {
  const ring = Array.from({ length: width * width }, (_, pixel) => pixel).filter((pixel) => {
    const radius = Math.hypot((pixel % width) + 0.5 - width / 2, Math.floor(pixel / width) + 0.5 - width / 2);
    return radius >= (inner * width) / 2 && radius < (outer * width) / 2;
  });
  return ring.reduce((sum, pixel) => sum + linear[pixel * 4], 0) / ring.length;
}

test('a mirror throws all of a sunbeam on the floor', async () => {
  // The sun shines level, so the floor has only what the mirror turns down on it.
  const scene = floor([{ type: 'directional', from: [1, 0, 0] }], 0.5).add(plane({ size: 2 }).rotate(45, 'z'), {
    material: { reflectivity: 1 },
    transform: at(0, 4, 0),
  });
  expect(meanOfRing(await render(scene, { ...settings, samples: 64 }), 0, 1) / 0.5).toBeCloseTo(1, 1);
});

test("a lamp's caustic is that of a small glowing ball, which paths find unaided", async () => {
  const [radius, height] = [0.3, 5];
  const lens = [sphere(), { material: 'glass', transform: at(0, 1.3, 0) }];
  const lamp = floor([{ type: 'point', position: [0, height, 0], size: radius * 2, intensity: radius ** 2 }], 2);
  const ball = floor([], 2).add(sphere({ radius }), { material: glowing([1, 1, 1]), transform: at(0, height, 0) });
  const byPhotons = await render(lamp.add(...lens), { ...settings, samples: 128 });
  const byPaths = await render(ball.add(...lens), { ...settings, samples: 2048 });
  for (const ring of [
    [0, 0.25],
    [0.25, 0.5],
    [0, 1],
  ])
    expect(Math.abs(meanOfRing(byPhotons, ...ring) / meanOfRing(byPaths, ...ring) - 1)).toBeLessThan(0.1);
});

test('caustics have the same bytes on any number of threads', async () => {
  const scene = floor([{ type: 'directional', size: 2 }], 3).add(sphere(), {
    material: 'glass',
    transform: at(0, 1.3, 0),
  });
  const [one, three] = await Promise.all(
    [1, 3].map((threads) => render(scene, { ...settings, width: 160, height: 160, samples: 4, threads })),
  );
  expect(Buffer.from(three.linear.buffer).equals(Buffer.from(one.linear.buffer))).toBe(true);
  expect(meanOfRing(one, 0, 0.1)).toBeGreaterThan(2);
});
