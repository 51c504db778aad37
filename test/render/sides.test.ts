import { describe, expect, it } from 'vitest';
import { box, Mesh, plane, RayCaster, render, Scene, sphere } from '../../src/node/index.js';
import { card, glowing, matte, meanLight, modes, near, shareDiffering } from './pixels.js';

const oneSided = (material) => ({ material: { ...material, doubleSided: false } });
const insideOut = ({ vertices, triangleIndices }) => new Mesh({ vertices, triangles: triangleIndices.toReversed() });
const front = { position: [0, 0, 5], target: [0, 0, 0] };
const [red, blue] = [glowing([1, 0, 0]), glowing([0, 0, 1])];

describe.each(modes)('one-sided faces in %s', (mode) => {
  it.each([
    ['as placed', [], [1, 0, 0]],
    ['turned round', [{ rotate: 180, axis: 'y' }], [0, 0, 1]],
    ['mirrored across their plane', [{ scale: [1, 1, -1] }], [0, 0, 1]],
    ['mirrored within their plane', [{ scale: [-1, 1, 1] }], [1, 0, 0]],
  ])('are seen only from the front: %s', async (_name, transform, expected) => {
    for (const lens of [{}, { orthographic: 2 }]) {
      const scene = new Scene({ camera: { ...front, ...lens }, lights: [] })
        .add(card(), { ...oneSided(red), transform })
        .add(card(4, -1), { material: blue });
      expect(await meanLight(scene, mode)).toEqual(near(expected));
    }
  });

  it('are not seen from behind in a mirror', async () => {
    const scene = new Scene({ camera: front, lights: [] })
      .add(card(), { material: { ...matte([0, 0, 0]), reflectivity: 1 } })
      .add(card(2, 6), oneSided(red))
      .add(card(2, 7), { material: blue });
    expect(await meanLight(scene, mode)).toEqual(near([0, 0, 1]));
  });

  it('let a sun and the sky into a room that is seen through its roof', async () => {
    const camera = { position: [0, 50, 0], target: [0, 0, 0], up: [0, 0, -1] };
    const lights = [
      { type: 'directional', from: [4, 3, 0], intensity: 0.5 },
      { type: 'ambient', intensity: 0.25 },
    ];
    // So low and wide that its walls hide no sky.
    const scene = new Scene({ camera, lights, render: { occlusion: true } }).add(
      insideOut(box({ size: [20, 0.1, 20] })),
      oneSided(matte()),
    );
    expect(await meanLight(scene, mode)).toEqual(near(0.5 * 0.6 + 0.25, 2));
  });

  it('let the sun reach a ball inside its outline', async () => {
    const scene = new Scene({ camera: front, lights: [{ type: 'directional', from: [0, 3, 4] }] })
      .add(sphere({ segments: 64 }), oneSided(matte()))
      .add(insideOut(sphere({ radius: 1.05 })), oneSided({ color: 'black', unlit: true }));
    expect(await meanLight(scene, mode)).toEqual(near(0.8, 2));
  });

  it('leave a solid its shadow and its shade, beside a wall that is seen through', async () => {
    const lights = [
      { type: 'point', position: [-3, 4, -3], intensity: 20 },
      { type: 'ambient', intensity: 0.4 },
    ];
    const sceneWith = (doubleSided) =>
      new Scene({ camera: { position: [0, 4, 6], target: [0, 0, 0] }, lights, render: { occlusion: true } })
        .add(plane({ size: 8 }), { material: matte() })
        .add(box({ size: 2 }).translate([0, 1.2, 0]), { material: { ...matte([0.5, 0.5, 0.5]), doubleSided } })
        .add(card(1).rotate(180, 'y').translate([0, 3.5, 5]), oneSided(red));
    const options = { mode, width: 48, height: 36, samples: 16, denoise: false };
    expect(shareDiffering(await render(sceneWith(false), options), await render(sceneWith(true), options), 1)).toBe(0);
  });

  it('glow from the front only, under a mirroring too', async () => {
    const lightUnder = (transform) =>
      meanLight(
        new Scene({ camera: { position: [0, 0.5, 3], target: [0, 0, 0] }, lights: [] })
          .add(plane({ size: 0.1 }), { material: matte() })
          .add(plane({ size: 0.02 }), {
            ...oneSided({ ...glowing([1, 1, 1]), emissionIntensity: 2500 * Math.PI }),
            transform: [...transform, { translate: [0, 1, 0] }],
          }),
        mode,
      );
    expect(await lightUnder([])).toEqual(near(0));
    // A small source gives radiance × area / (π distance²).
    expect(await lightUnder([{ scale: [1, -1, 1] }])).toEqual(near(1, 2));
  });

  it('keep both sides of solid glass', async () => {
    const scene = new Scene({ camera: front, lights: [] })
      .add(box({ size: [4, 4, 1] }), oneSided({ base: 'glass' }))
      .add(card(4, -3), { material: red });
    expect(await meanLight(scene, mode)).toEqual(near([0.96 / 1.04, 0, 0], 2));
  });
});

it('RayCaster meets one-sided faces from behind', async () => {
  const caster = await RayCaster.create(new Scene().add(card(), oneSided({})));
  expect(caster.cast([0.1, 0.2, -2], [0, 0, 1])?.distance).toBeCloseTo(2, 5);
});

describe('a picture with nothing in it', () => {
  const turnedAway = () => new Scene().add(card().rotate(180, 'y'), oneSided({}));
  const small = { width: 32, height: 24, samples: 1 };

  it.each([...modes, 'depth'])('is an error in %s, if the camera was fitted', async (mode) => {
    await expect(render(turnedAway(), { ...small, mode })).rejects.toThrow(/blank.*one-sided/);
    await expect(render(turnedAway(), { ...small, mode, azimuth: 200 })).resolves.toBeDefined();
  });

  it('is allowed in an animation or for an aimed camera, unless the options say otherwise', async () => {
    const aimed = Object.assign(turnedAway(), { camera: front });
    await expect(render(turnedAway(), { ...small, turntable: true })).resolves.toBeDefined();
    await expect(render(aimed, small)).resolves.toBeDefined();
    await expect(render(aimed, { ...small, allowBlank: false })).rejects.toThrow(/blank/);
  });
});
