import { describe, expect, it } from 'vitest';
import { box, plane, render, Scene } from '../../src/node/index.js';
import { card, glowing, matte, meanLight, modes, near, pixelAt, shareDiffering, strip } from './pixels.js';

const camera = { position: [0, 0, 5], target: [0, 0, 0] };
const addCards = (count, material, scene) => {
  for (let index = 0; index < count; index++) scene.add(card(2, (index * 2) / count), { material });
  return scene;
};
const redWall = () =>
  new Scene({ camera, lights: [], background: 'lime' }).add(card(4, -1), { material: glowing([1, 0, 0]) });

describe.each(modes)('see-through layers in %s', (mode) => {
  it('pass 96% a pane, with no bounce used', async () => {
    const scene = addCards(12, { base: 'glass', thin: true }, redWall());
    const [red] = await meanLight(scene, mode, { bounces: 1 });
    expect(red).toBeCloseTo(0.96 ** 12, 1.5);
  });

  it('show what is behind glass when the bounces run out inside it', async () => {
    const scene = redWall();
    for (let slab = 0; slab < 6; slab++)
      scene.add(box({ size: [2, 2, 0.1] }).translate([0, 0, slab * 0.3]), { material: { base: 'glass', specular: 0 } });
    for (const bounces of [0, 1, 3, 8]) expect(await meanLight(scene, mode, { bounces })).toEqual(near([1, 0, 0], 2));
  });

  it('blend in order, however many there are', async () => {
    const scene = addCards(300, { ...glowing([0, 0, 1]), opacity: 0.004 }, redWall());
    expect(await meanLight(scene, mode)).toEqual(near([0.996 ** 300, 0, 1 - 0.996 ** 300], 2));
  });

  it('each dim a shadow once', async () => {
    const scene = new Scene({
      camera: { position: [0, 0.5, 3], target: [0, 0, 0] },
      lights: [{ type: 'directional' }],
    });
    scene.add(plane({ size: 1 }), { material: matte() });
    for (let index = 0; index < 100; index++)
      scene.add(plane({ size: 1 }).translate([0, 1 + index / 100, 0]), {
        material: { ...matte([0, 0, 0]), opacity: 0.01 },
      });
    expect(await meanLight(scene, mode)).toEqual(near(0.99 ** 100, 2));
  });

  it('change nothing where their texels are clear', async () => {
    const ball = () =>
      new Scene({
        camera: { ...camera, position: [1, 2, 7] },
        lights: [
          { type: 'directional', from: [1, 1, 1], size: 10 },
          { type: 'ambient', intensity: 0.2 },
        ],
      }).add(box().translate([0, 0, -1]));
    const clear = { alphaMode: 'blend', texture: { image: strip([255, 0, 0, 0], [0, 255, 0, 0]) } };
    const options = { mode, width: 48, height: 36, samples: 4 };
    expect(shareDiffering(await render(addCards(40, clear, ball()), options), await render(ball(), options), 2)).toBe(
      0,
    );
  });

  it.each(['mask', 'blend'])(
    'keep the colour of a %s texture from afar, though its hidden texels are black',
    async (alphaMode) => {
      const image = strip([255, 255, 0, 255], [255, 255, 0, 255], [0, 0, 0, 0], [0, 0, 0, 0]);
      const scene = new Scene({ camera, lights: [], background: 'transparent' }).add(card(20), {
        material: { unlit: true, alphaMode, texture: { image, scale: 3001.37 } },
      });
      const frame = await render(scene, { mode, width: 4, height: 4, samples: 256, denoise: false });
      const [red, green, blue, alpha] = pixelAt(frame, 1, 1);
      expect([red, green, blue]).toEqual([255, 255, 0]);
      expect(Math.abs(alpha - 128)).toBeLessThan(20);
    },
  );
});

it.each(modes)('lights each veil in %s as if it were alone, but not in the shadow of a solid', async (mode) => {
  const scene = addCards(
    30,
    { ...matte(), opacity: 0.1 },
    new Scene({ camera, lights: [{ type: 'directional', from: [0, 3, 4] }] }),
  );
  expect(await meanLight(scene, mode)).toEqual(near(0.8 * (1 - 0.9 ** 30), 2));
  scene.add(card(8).translate([0, 6, 7]));
  expect(await meanLight(scene, mode, { bounces: 0 })).toEqual(near(0));
});
