import { describe, expect, it } from 'vitest';
import { box, plane, render, Scene, sphere } from '../../src/node/index.js';
import { card, glowing, matte, meanLight, modes, near, pixelAt, shareDiffering, strip } from './pixels.js';

const camera = { position: [0, 0, 5], target: [0, 0, 0] };

describe.each(modes)('in %s', (mode) => {
  it.each([
    [64, 64, 64],
    [255, 0, 0],
    [255, 255, 255],
    [3, 200, 90],
  ])('an unlit surface shows its own colour, %i %i %i', async (...rgb) => {
    const scene = new Scene({ camera }).add(card(9), { material: { color: `rgb(${rgb})`, unlit: true } });
    expect(pixelAt(await render(scene, { mode, width: 8, height: 8, samples: 4 }), 4, 4)).toEqual([...rgb, 255]);
  });

  it('a lit surface beside an unlit one is tone mapped as ever', async () => {
    const scene = new Scene({ camera, lights: [] })
      .add(card(), { material: glowing([0.5, 0.3, 0.1]) })
      .add(card(9, -1), { material: { unlit: true } });
    expect(await meanLight(scene, mode, { toneMap: 'neutral' })).toEqual(near([0.46, 0.26, 0.06]));
  });

  it('specular colour and both specular textures multiply the reflectance head-on', async () => {
    const material = {
      color: 'black',
      roughness: 0,
      ior: 3,
      specularColor: [8, 2, 1],
      specularColorTexture: { image: strip([255, 188, 255, 0]) },
      specularTexture: { image: strip([0, 0, 0, 204]) },
    };
    const scene = new Scene({ camera, lights: [] })
      .add(card(), { material })
      .add(card(2, 6), { material: glowing([1, 1, 1]) });
    // f0 is ¼, sRGB 188 is 0.503, and reflectance stops at 1 before its strength of 0.8.
    expect(await meanLight(scene, mode)).toEqual(near([0.8, 0.25 * 2 * 0.503 * 0.8, 0.25 * 0.8], 2));
  });

  it.each([0.01, 1, 100])('glass absorbs by the distance in the scene, for a mesh of size %d', async (size) => {
    const material = { base: 'glass', specular: 0, attenuationColor: [0.25, 0.64, 1], attenuationDistance: 2 };
    const scene = new Scene({ camera, lights: [] })
      .add(box({ size: [4 * size, 4 * size, size] }), { material, transform: [{ scale: 1 / size }] })
      .add(card(4, -2), { material: glowing([1, 1, 1]) });
    expect(await meanLight(scene, mode)).toEqual(near([0.5, 0.8, 1], 3));
    scene.add(card(1), { material: glowing([1, 1, 1]) });
    expect(await meanLight(scene, mode)).toEqual(near([0.5 ** 0.5, 0.8 ** 0.5, 1], 3));
  });

  it('a glowing ball lights a scene that has no other light, by (radius / distance)²', async () => {
    const scene = new Scene({ camera: { position: [0, 1, 5], target: [0, 0, 0] }, lights: [] })
      .add(plane({ size: 1 }), { material: matte([1, 0.5, 0]) })
      .add(sphere({ radius: 0.5, segments: 64 }).translate([0, 2, 0]), {
        material: { ...glowing([1, 1, 1]), emissionIntensity: 8 },
      });
    expect(await meanLight(scene, mode, { width: 8, height: 8 })).toEqual(near([0.5, 0.25, 0], 1.5));
  });

  it('a small ball far out on a vast floor looks as it does on a small one', async () => {
    const picture = (size, at) =>
      render(
        new Scene({
          camera: { position: [at + 0.02, 0.02, at + 0.03], target: [at, 0.005, at] },
          lights: [{ type: 'directional', from: [-1, 2, 0] }],
        })
          .add(plane({ size }), { material: matte([0.5, 0.5, 0.5]) })
          .add(sphere({ radius: 0.005 }), { material: matte([1, 0, 0]), transform: [{ translate: [at, 0.005, at] }] }),
        { mode, width: 48, height: 36, samples: 16, bounces: 0, denoise: false },
      );
    expect(shareDiffering(await picture(10_000, 3000), await picture(1, 0), 4)).toBeLessThan(0.002);
  });

  it('a shadow on a transparent background fades out inside the frame', async () => {
    const scene = new Scene({ background: 'transparent', render: { ground: true } }).add(box());
    const frame = await render(scene, { mode, width: 60, height: 60, samples: 4 });
    const alphaAt = (x, y) => pixelAt(frame, x, y)[3];
    const border = Array.from({ length: 60 }, (_, i) => [alphaAt(i, 0), alphaAt(i, 59), alphaAt(0, i), alphaAt(59, i)]);
    expect(Math.max(...border.flat())).toBe(0);
    expect(
      frame.data.filter((alpha, at) => at % 4 === 3 && alpha > 15 && alpha < 110 && frame.data[at - 1] === 0).length,
    ).toBeGreaterThan(40);
  });
});

it('a point light casts the same shadows with a light buffer as with plain shadow rays', async () => {
  const lamp = { type: 'point', position: [1, 4, 2], intensity: 12 };
  // Only the first eight lamps get a buffer.
  const unlitLamps = new Array(8).fill({ ...lamp, intensity: 0 });
  const picture = (lights) =>
    render(
      new Scene({ camera: { position: [0, 5, 5], target: [0, 0, 0] }, lights })
        .add(plane({ size: 20, segments: 3 }), { material: matte() })
        .add(sphere({ radius: 0.6 }).translate([-1, 1, 0]))
        .add(box({ size: [0.02, 0.02, 4] }).translate([0.3, 2, 1]))
        .add(box({ size: 0.8 }).translate([1.5, 0.4, 0]), { material: { base: 'glass', color: 'red' } })
        .add(plane({ size: 1 }).translate([0, 1, 2]), {
          material: { alphaMode: 'mask', texture: { image: strip([0, 0, 0, 0], [0, 0, 0, 255]), scale: 3 } },
        })
        .add(plane({ size: 1 }).translate([1.5, 1, 2]), { material: { opacity: 0.5 } }),
      { width: 320, height: 240, samples: 1 },
    );
  const buffered = await picture([lamp]);
  expect(shareDiffering(buffered, await picture([...unlitLamps, lamp]), 0)).toBeLessThan(1e-4);
});
