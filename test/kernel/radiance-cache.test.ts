import { expect, it } from 'vitest';
import { box, plane, render, Scene } from '../../src/node/index.js';
import { glowing, matte } from '../render/pixels.js';
import { meanOf } from './light.js';

/** Enough pixels to train the cache. */
const options = { mode: 'path', width: 160, height: 160, samples: 4, toneMap: 'none', linear: true };
const lightOf = async (scene, more) => (await render(scene, { ...options, ...more })).linear;
const camera = { position: [0, 0, 1.5], target: [0, 0, 0], fov: 60 };

it.each([1, 2, 8])('a glowing room of albedo ρ shows the sum of its powers, up to %i bounces', async (bounces) => {
  const albedo = [0.8, 0.4, 0];
  const scene = new Scene({ camera, lights: [] }).add(box({ size: 4 }), {
    material: { ...matte(albedo), emission: [0.1, 0.1, 0.1] },
  });
  const light = await lightOf(scene, { bounces });
  // The first hit's own glow, its direct light, and one more term for each bounce.
  for (const [channel, share] of albedo.entries())
    expect(meanOf(light, channel) / ((0.1 * (1 - share ** (bounces + 2))) / (1 - share))).toBeCloseTo(1, 1.7);
});

it('no light leaks through a wall with no thickness, and the bytes are the same on any threads', async () => {
  const scene = new Scene({ camera: { ...camera, position: [0, 0, 5], fov: 40 }, lights: [] });
  // Two rooms side by side, both open toward the camera, with a light in the left one.
  scene.add(
    plane({ size: [4, 4] })
      .rotate(90, 'x')
      .translate([0, 0, -2]),
    { material: matte() },
  );
  scene.add(
    plane({ size: [4, 40] })
      .rotate(90, 'z')
      .translate([0, 0, 18]),
    { material: matte() },
  );
  scene.add(box({ size: 0.2 }).translate([-1, 0, -1]), { material: { ...glowing([1, 1, 1]), emissionIntensity: 50 } });
  const [alone, shared] = [await lightOf(scene, { threads: 1 }), await lightOf(scene, { threads: 3 })];
  expect(Buffer.from(shared.buffer).equals(Buffer.from(alone.buffer))).toBe(true);
  const [left, right] = [60, 100].map((x) => alone[4 * (160 * 80 + x)]);
  expect(right).toBeLessThan(left * 1e-3);
});
