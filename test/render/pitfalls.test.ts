import { describe, expect, it } from 'vitest';
import { beveledCube, box, plane, render, Scene, sphere, torus } from '../../src/node/index.js';
import { glowing, lightAtCentre, matte, pixelAt, shareDiffering } from './pixels.js';

const small = { width: 96, height: 72 };
const redOf = ({ data }) => [...data].filter((_, at) => at % 4 === 0);

describe('precision', () => {
  function stillLife(size, offset = [0, 0, 0]) {
    const at = (point) => point.map((value, axis) => value * size + offset[axis]);
    const lights = [
      { type: 'point', position: at([2, 4, 3]), intensity: 15 * size ** 2 },
      { type: 'directional', from: [-3, 1, 1], intensity: 0.4 },
    ];
    const place = (mesh) => mesh.scale(size).translate(offset);
    return new Scene({ camera: { position: at([1, 3, 6]), target: at([0, 0.5, 0]) }, lights })
      .add(place(plane({ size: 12 })), { material: { ...matte(), reflectivity: 0.3 } })
      .add(place(box({ size: 1 }).rotate(20, 'y').translate([-1.5, 0.501, 0])))
      .add(place(sphere({ radius: 0.8 }).translate([0.2, 0.9, 1])), { material: 'glass' })
      .add(place(torus({ radius: 0.7, tube: 0.25 }).rotate(50, 'x').translate([1.8, 1, -1])), { material: 'gold' });
  }

  it.each([
    ['scaled by 1e-6', 1e-6, undefined],
    ['scaled by 1e6', 1e6, undefined],
    ['with a 0.1-wide cube at (600000, 5200000, 0)', 0.1, [600_000, 5_200_000, 0]],
  ])('gives the same picture %s', async (_name, size, offset) => {
    expect(
      shareDiffering(await render(stillLife(size, offset), small), await render(stillLife(1), small), 2),
    ).toBeLessThan(0.002);
  });

  it.each([1e-6, 1, 1e6])('leaves no acne on a tilted floor %d wide, under a low light', async (size) => {
    const turn = [{ rotate: 37, axis: [1, 2, 3] }];
    const tilt = (point) => [...box({ size: 1e-9 }).translate(point).rotate(37, [1, 2, 3]).bounds.min];
    const scene = new Scene({
      camera: { position: tilt([0, size / 9, 0]), target: [0, 0, 0] },
      lights: [{ type: 'directional', from: tilt([99.995, 1, 0]), intensity: 50 }],
    });
    scene.add(plane({ size }), { material: matte(), transform: turn });
    const values = redOf(await render(scene, { ...small, toneMap: 'none', samples: 1 }));
    expect(Math.max(...values.map((value) => Math.abs(value - 188)))).toBeLessThanOrEqual(1);
  });

  it('lets no light into a closed box, even at its corners', async () => {
    const lights = [
      [1, 2, 3],
      [-3, -1, -2],
      [2, -3, 1],
    ].map((from) => ({ type: 'directional', from }));
    const scene = new Scene({
      camera: { position: [0, 0, 0], target: [1, 1, 1], fov: 120 },
      lights,
      background: 'white',
    }).add(box({ size: 2 }));
    expect(Math.max(...redOf(await render(scene, { width: 201, height: 201, samples: 1 })))).toBe(0);
  });

  it('skips no surface of a ball in a glass shell barely larger', async () => {
    const scene = new Scene({ camera: { position: [0, 0, 5], target: [0, 0, 0], fov: 14 }, lights: [] })
      .add(sphere({ radius: 1 }), { material: glowing([1, 1, 0]) })
      .add(sphere({ radius: 1.0001 }), { material: { color: [1, 0, 1], transmission: 1, ior: 1.5, roughness: 0 } });
    const { data } = await render(scene, { width: 64, height: 64, toneMap: 'none', samples: 1 });
    // Red needs the ball, and green would show a ray that missed the shell.
    expect(Math.min(...redOf({ data }))).toBeGreaterThan(235);
    expect(Math.max(...data.filter((_, at) => at % 4 === 1))).toBe(0);
  });
});

describe('smooth meshes', () => {
  it.each([
    [1, 0, 0],
    [1, 0.3, 0.2],
  ])('give a 12×8 torus an even terminator, lit from (%d, %d, %d)', async (...from) => {
    const scene = new Scene({
      camera: { position: [0, 2.5, 9], target: [0, 0, 0], orthographic: 6.4 },
      lights: [{ type: 'directional', from }],
    });
    scene.add(torus({ radius: 2, tube: 1, segments: 12, sides: 8 }), { material: matte() });
    const options = { width: 128, height: 128, samples: 1, toneMap: 'none' };
    const [shadowed, unshadowed] = [await render(scene, options), await render(scene, { ...options, shadows: false })];
    // On the near, outer side nothing stands between the surface and the light.
    for (let y = 72; y < 100; y++) {
      for (let x = 20; x < 110; x++) expect(pixelAt(unshadowed, x, y)[0] - pixelAt(shadowed, x, y)[0]).toBeLessThan(8);
    }
  });

  it('give an 80-face mirror ball no dark rim in white surroundings', async () => {
    const ball = sphere({ radius: 1, segments: 10, rings: 5 });
    expect(ball.triangleCount).toBe(80);
    const scene = new Scene({ camera: { position: [1, 1, 4], target: [0, 0, 0] }, lights: [], background: 'white' });
    scene.add(ball, { material: { ...matte([0, 0, 0]), reflectivity: 1 } });
    expect(Math.min(...redOf(await render(scene, { ...small, toneMap: 'none', bounces: 1 })))).toBe(255);
    scene.background = 'black';
    scene.add(box({ size: 20 }), { material: glowing([1, 1, 1]) });
    // A ray that grazes an edge can meet the back of a widened triangle: one sample in 16, but never a rim.
    const values = redOf(await render(scene, { ...small, toneMap: 'none', bounces: 1 }));
    expect(Math.min(...values)).toBeGreaterThanOrEqual(248);
    expect(values.filter((value) => value < 255).length).toBeLessThan(3);
  });
});

describe('facing mirrors', () => {
  /** The brightness of a glowing wall, seen after a number of reflections between two perfect mirrors. */
  async function imageAfter(reflections, bounces) {
    const mirror = { material: { ...matte([0, 0, 0]), reflectivity: 1 } };
    const scene = new Scene({ camera: { position: [0, 0, 0], target: [1, 1, 0] }, lights: [] })
      .add(plane({ size: 400 }).translate([0, 1, 0]), mirror)
      .add(plane({ size: 400 }).translate([0, -1, 0]), mirror)
      .add(
        plane({ size: 4 })
          .rotate(90, 'z')
          .translate([reflections * 2 + 0.5, 0, 0]),
        { material: glowing([1, 1, 1]) },
      );
    return (await lightAtCentre(scene, { bounces }))[0];
  }

  it.each([
    [4, 0.26],
    [64, 0.04],
  ])('fade out in even steps at %i bounces', async (bounces, step) => {
    const images = [];
    for (let reflections = 0; reflections <= bounces + 1; reflections++)
      images.push(await imageAfter(reflections, bounces));
    expect([images[1], images.at(-1)]).toEqual([1, 0]);
    expect(Math.max(...images.slice(1).map((image, index) => Math.abs(images[index] - image)))).toBeLessThan(step);
  });

  it.each([1, 4, 64])('end in the background, not a black patch, at %i bounces', async (bounces) => {
    const scene = new Scene({
      camera: { position: [0, 0, 0], target: [0, 0, -1], fov: 100 },
      lights: [],
      background: '#6080a0',
    });
    for (const z of [-1, 1])
      scene.add(plane({ size: 2 }).rotate(90, 'x').translate([0, 0, z]), { material: { ...matte(), reflectivity: 1 } });
    expect(new Set(redOf(await render(scene, { ...small, bounces, toneMap: 'none' })))).toEqual(new Set([0x60]));
  });
});

describe('defaults', () => {
  it.each([0, 0.3, 0.7])('show the shape of a metal of roughness %d with no lights given', async (roughness) => {
    for (const mesh of [torus(), beveledCube()]) {
      const scene = new Scene().add(mesh, { material: { color: 'silver', metallic: 1, roughness } });
      const frame = await render(scene, { ...small, background: 'transparent' });
      const values = redOf(frame)
        .filter((_, pixel) => frame.data[pixel * 4 + 3] === 255)
        .sort((a, b) => a - b);
      const [dark, bright] = [values[Math.floor(values.length * 0.05)], values[Math.floor(values.length * 0.95)]];
      expect(dark).toBeGreaterThan(20);
      expect(bright - dark).toBeGreaterThan(40);
    }
  });

  it('refuse a camera that stands on its target', async () => {
    const scene = new Scene().add(box());
    scene.camera = { position: [1, 2, 3], target: [1, 2, 3] };
    await expect(render(scene)).rejects.toThrow(/position.*target/s);
  });

  it('leave no fringe round a white object on a transparent background', async () => {
    const scene = new Scene({ lights: [{ type: 'ambient' }], background: 'transparent' }).add(torus(), {
      material: matte(),
    });
    const { data } = await render(scene, { ...small, toneMap: 'none' });
    const edge = redOf({ data }).filter((_, pixel) => data[pixel * 4 + 3] > 0 && data[pixel * 4 + 3] < 255);
    expect(edge.length).toBeGreaterThan(100);
    expect(Math.min(...edge)).toBe(255);
  });

  it('show an unlit linear 0.5 as 188', async () => {
    const scene = new Scene().add(box(), { material: { color: [0.5, 0.5, 0.5], unlit: true } });
    expect(pixelAt(await render(scene, { ...small, toneMap: 'none' }), 48, 36)).toEqual([188, 188, 188, 255]);
  });
});
