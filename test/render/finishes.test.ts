import { describe, expect, test } from 'vitest';
import { box, plane, Scene, sphere } from '../../src/node/index.js';
import { card, glowing, matte, meanLight, modes, near } from './pixels.js';

const at = (...translate) => [{ translate }];
const camera = { position: [0, 0, 5], target: [0, 0, 0] };

describe.each(modes)('in %s mode', (mode) => {
  test.each([0.3, 0.6, 1])('white metal of roughness %s vanishes in an even light', async (roughness) => {
    const scene = new Scene({ camera, lights: [{ type: 'ambient' }], background: 'white' });
    scene.add(card(), { material: { metallic: 1, roughness } });
    expect(await meanLight(scene, mode)).toEqual(near(1, 1.4));
  });

  test('a leaf lit from behind shows the share that it transmits', async () => {
    const material = { ...matte(), diffuseTransmission: 0.5, diffuseTransmissionColor: [0.2, 0.8, 0.4] };
    const scene = new Scene({ camera, lights: [{ type: 'directional', from: [0, 0, -1] }] }).add(card(), { material });
    expect(await meanLight(scene, mode)).toEqual(near([0.1, 0.4, 0.2], 2));
  });

  test('a clear coat reflects 4% head-on', async () => {
    const scene = new Scene({ camera, lights: [] })
      .add(card(), { material: { ...matte([0, 0, 0]), clearcoat: 1 } })
      .add(card(50, 6), { material: glowing([1, 1, 1]) });
    expect(await meanLight(scene, mode)).toEqual(near(0.04, 2.5));
  });

  test("glass absorbs over the ray's own slanted path", async () => {
    const material = { transmission: 1, roughness: 0, ior: 1, attenuationColor: [0.5, 0.5, 0.5] };
    const scene = new Scene({ camera, lights: [], background: 'white' });
    scene.add(box({ size: [9, 9, 1] }).rotate(60, 'y'), { material });
    expect(await meanLight(scene, mode)).toEqual(near(0.5 ** 2, 2));
  });

  test('a prism bends blue further than red', async () => {
    // A plate shifts a ray toward its normal's side by sin(i − r) / cos r. At 45°, that is 0.329 for green's index.
    const material = { transmission: 1, roughness: 0, ior: 1.5, dispersion: 5 };
    const beside = (shift) =>
      new Scene({ camera, lights: [] })
        .add(box({ size: [6, 6, 1] }).rotate(45, 'y'), { material })
        .add(card(2, -4), { material: glowing([1, 1, 1]), transform: at(-1 - shift, 0, 0) });
    const [red, , blue] = await meanLight(beside(0.329), mode);
    expect(blue).toBeGreaterThan(0.7);
    expect(red).toBeLessThan(0.2);
  });

  test.each([
    ['metal', { metallic: 1, roughness: 0.3 }, 6],
    ['glass', { transmission: 1, thin: true, roughness: 0.3 }, -6],
  ])('rough %s shows an edge blurred', async (_, material, z) => {
    const seenWithEdgeAt = async (x) => {
      const wall = plane({ size: 400 })
        .rotate(90, 'x')
        .translate([200 + x, 0, z]);
      const scene = new Scene({ camera, lights: [] }).add(card(), { material });
      return (
        await meanLight(scene.add(wall, { material: { color: 'white', unlit: true } }), mode, { samples: 512 })
      )[0];
    };
    // A lobe is symmetric, so an edge through its middle hides half. A sharp image would be black or white off it.
    expect(Math.abs((await seenWithEdgeAt(0)) - 0.49)).toBeLessThan(0.05);
    expect(await seenWithEdgeAt(0.6)).toBeGreaterThan(0.15);
    expect(await seenWithEdgeAt(-0.6)).toBeLessThan(0.85);
  });

  test('a lamp fades to nothing at its range', async () => {
    const litFrom = (range) =>
      new Scene({ camera, lights: [{ type: 'point', position: [0, 0, 1], range }] }).add(card(), { material: matte() });
    expect(await meanLight(litFrom(2), mode)).toEqual(near(1 - 0.5 ** 4, 2));
    expect(await meanLight(litFrom(0.9), mode)).toEqual([0, 0, 0]);
  });

  /** Looks at a point of a white floor. */
  const floorAt = (x, lights) =>
    new Scene({ lights, camera: { position: [x, 0.2, 8], target: [x, 0, 0] } }).add(plane({ size: 20 }), {
      material: matte(),
    });

  test('a glass ball casts a dark shadow, and a pane almost none', async () => {
    const under = (mesh, material) =>
      floorAt(0.8, [{ type: 'directional' }]).add(mesh, { material, transform: at(0, 1.5, 0) });
    expect((await meanLight(under(sphere(), 'glass'), mode, { samples: 32 }))[0]).toBeLessThan(0.4);
    const pane = under(plane({ size: 3 }), { base: 'glass', thin: true });
    expect((await meanLight(pane, mode, { samples: 32 }))[0]).toBeGreaterThan(0.9);
  });

  test('a surface that faces the default camera shows close to its own colour', async () => {
    const scene = new Scene().add(sphere(), { material: matte([0.4, 0.4, 0.4]) });
    for (const value of await meanLight(scene, mode)) expect(Math.abs(value / 0.4 - 1)).toBeLessThan(0.16);
  });
});
