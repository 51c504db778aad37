import { describe, expect, test } from 'vitest';
import { box, parseScene, plane, render, Scene, sphere } from '../../src/node/index.js';
import { takeSnapshot } from '../../src/scene/take-snapshot.js';
import { card, glowing, matte, meanLight, modes, near } from './pixels.js';

const at = (...translate) => [{ translate }];

describe.each(modes)('in %s mode', (mode) => {
  /** Looks at the point of a grey floor that is 2 below a ball. */
  const underBall = (lights, ball) =>
    new Scene({ lights, camera: { position: [0, 1, 6], target: [0, 0, 0] } })
      .add(plane({ size: 1 }), { material: matte([0.5, 0.5, 0.5]) })
      .add(sphere({ radius: 0.5 }), { transform: at(0, 2, 0), ...ball });
  const lamp = [{ type: 'point', position: [0, 2, 0], intensity: 4 }];

  test('a lamp inside a glowing ball lights the floor', async () => {
    const material = glowing([0, 0, 1]);
    // The red is all the lamp's: 0.5 × 4 / 2².
    expect((await meanLight(underBall(lamp, { material, castShadow: false }), mode))[0]).toBeCloseTo(0.5, 2);
    expect((await meanLight(underBall(lamp, { material }), mode))[0]).toBe(0);
  });

  test.each([
    ['a sun', { type: 'directional' }],
    ['a soft sun', { type: 'directional', size: 2 }],
    ['the sky', { type: 'ambient' }],
  ])('a ball hides none of %s', async (_, light) => {
    const scene = underBall([light], { material: matte([0, 0, 0]), castShadow: false });
    expect(await meanLight(scene, mode, { occlusion: true })).toEqual(near(0.5, 2));
  });

  test('a glowing ball gives as much light as one that casts a shadow', async () => {
    // A ball of radius r, at distance d, fills (r / d)² of what a surface facing it sees.
    const [red] = await meanLight(underBall([], { material: glowing([1, 1, 1]), castShadow: false }), mode, {
      samples: 512,
    });
    expect(red / (0.5 * (0.5 / 2) ** 2)).toBeCloseTo(1, 1);
  });

  test('a glass ball focuses no light', async () => {
    const scene = underBall([{ type: 'directional' }], { material: 'glass', castShadow: false });
    const [red] = await meanLight(scene, mode);
    expect(Math.abs(red - 0.5)).toBeLessThan(0.02);
  });

  test('the ground catches no shadow', async () => {
    const alphas = async (castShadow, ground) => {
      const scene = new Scene({ background: 'transparent', camera: { zoom: 0.6 } }).add(box(), { castShadow });
      const { data } = await render(scene, { width: 32, height: 24, samples: 4, mode, ground });
      return data.filter((_, index) => index % 4 === 3);
    };
    const bare = await alphas(true, false);
    expect(await alphas(false, true)).toEqual(bare);
    expect(await alphas(true, true)).not.toEqual(bare);
  });

  test('it is seen, directly and in a mirror', async () => {
    const seenAlong = (z) =>
      new Scene({ lights: [], camera: { position: [0, 0, 2], target: [0, 0, z] } })
        .add(card(), { material: { reflectivity: 1 } })
        .add(sphere(), { material: glowing([0.25, 0.5, 0.75]), transform: at(0, 0, 5), castShadow: false });
    for (const z of [5, 0]) expect(await meanLight(seenAlong(z), mode)).toEqual(near([0.25, 0.5, 0.75], 2));
  });
});

test('a group passes it down, and the innermost decides', async () => {
  const [shape, casting] = [{ shape: 'box' }, { shape: 'box', castShadow: true }];
  const objects = [shape, { castShadow: false, objects: [shape, casting, { material: 'gold', objects: [shape] }] }];
  const { instances } = takeSnapshot(await parseScene(JSON.stringify({ objects })));
  expect(instances.map(({ materials }) => materials.every(({ isShadowless }) => isShadowless))).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

test('it must be true or false', async () => {
  expect(() => new Scene().add(box(), { castShadow: 'no' })).toThrow('objects[0].castShadow: expected');
  await expect(parseScene('{ "objects": [{ "shape": "box", "castShadow": 0 }] }')).rejects.toThrow(
    'objects[0].castShadow: expected',
  );
});
