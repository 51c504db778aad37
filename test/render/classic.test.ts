import { describe, expect, it } from 'vitest';
import { box, plane, render, Scene, sphere } from '../../src/node/index.js';
import { glowing, lightAtCentre, matte, near, pixelAt, toByte } from './pixels.js';

const fromAbove = { position: [0, 5, 0], target: [0, 0, 0], up: [0, 0, -1] };
const floorUnder = (lights, material = matte()) =>
  new Scene({ camera: fromAbove, lights }).add(plane({ size: 40 }), { material });
const sideLight = { type: 'directional', from: [1, 1, 0] };

describe('each light on a white matte floor', () => {
  it.each([
    ['ambient', { type: 'ambient', intensity: 0.25 }, 0.25],
    ['directional, head-on', { type: 'directional', from: [0, 1, 0] }, 1],
    ['directional, by the cosine', { type: 'directional', from: [4, 3, 0], intensity: 0.5 }, 0.3],
    ['directional, from behind', { type: 'directional', from: [0, -1, 0] }, 0],
    ['point, at distance 1', { type: 'point', position: [0, 1, 0] }, 1],
    ['point, by cosine over distance squared', { type: 'point', position: [0, 3, 4], intensity: 10 }, (10 * 0.6) / 25],
    ['spot, inside its cone', { type: 'spot', position: [0, 2, 0], target: [0.1, 0, 0], angle: 30 }, 0.25],
    ['spot, outside its cone', { type: 'spot', position: [0, 2, 0], target: [2, 0, 0], angle: 30 }, 0],
    ['hemisphere, by (cosine + 1) / 2', { type: 'hemisphere', from: [4, 3, 0], groundColor: [0, 0, 0] }, 0.8],
    ['coloured', { type: 'directional', from: [0, 1, 0], color: [1, 0.5, 0] }, [1, 0.5, 0]],
  ])('%s', async (_name, light, expected) => {
    expect(await lightAtCentre(floorUnder([light]))).toEqual(near(expected));
  });

  it('adds a highlight of F0 / (4 α²) head-on, to the 96% that is left for the colour', async () => {
    const scene = floorUnder([{ type: 'directional', from: [0, 1, 0] }], { color: [0.5, 0.5, 0.5], roughness: 0.5 });
    expect(await lightAtCentre(scene)).toEqual(near(0.5 * 0.96 + 0.04 / (4 * 0.25 ** 2)));
  });
});

describe('shadows', () => {
  const blocker = () => box({ size: 0.5 }).translate([2, 2, 0]);

  it('leave only the ambient light, unless they are switched off', async () => {
    const scene = floorUnder([sideLight, { type: 'ambient', intensity: 0.1 }]).add(blocker());
    expect(await lightAtCentre(scene)).toEqual(near(0.1));
    expect(await lightAtCentre(scene, { shadows: false })).toEqual(near(0.1 + Math.SQRT1_2));
  });

  it('are not cast by what lies beyond a point light', async () => {
    const scene = floorUnder([{ type: 'point', position: [1, 1, 0] }]).add(blocker());
    expect(await lightAtCentre(scene)).toEqual(near(Math.SQRT1_2 / 2));
  });

  it('are half as dark where an edge hides half of a wide light', async () => {
    const scene = floorUnder([{ ...sideLight, size: 20 }]).add(plane({ size: 2 }).translate([2, 2, 1]));
    expect(await lightAtCentre(scene, { samples: 64, width: 1, zoom: 1000 })).toEqual(near(Math.SQRT1_2 / 2, 1.5));
  });

  it('take the tint of glass, less what its two faces reflect', async () => {
    const pane = box({ size: [1, 0.1, 1] })
      .rotate(-45, 'z')
      .translate([2, 2, 0]);
    const scene = floorUnder([sideLight]).add(pane, {
      material: { color: [1, 0.5, 0], transmission: 1, ior: 1.5, roughness: 0 },
    });
    expect(await lightAtCentre(scene)).toEqual(near([1, 0.25, 0].map((tint) => tint * 0.96 ** 2 * Math.SQRT1_2)));
  });

  it('include ambient occlusion: a wall that touches the floor hides half of the sky', async () => {
    const scene = floorUnder([{ type: 'ambient' }]).add(box({ size: [1, 4, 40] }).translate([0.502, 2, 0]));
    expect(await lightAtCentre(scene)).toEqual(near(1));
    const { linear } = await render(scene, {
      width: 8,
      height: 8,
      zoom: 2000,
      occlusion: true,
      toneMap: 'none',
      linear: true,
    });
    expect(linear[(4 * 8 + 4) * 4]).toBeCloseTo(0.5, 1);
  });
});

describe('mirrors and glass', () => {
  const camera = { position: [0, 0, 5], target: [0, 0, 0] };
  const wall = (size = 4) => plane({ size }).rotate(90, 'x');

  it('mixes a mirror’s image with its own colour', async () => {
    const scene = new Scene({ camera, lights: [{ type: 'ambient', intensity: 0.2 }] })
      .add(wall().rotate(45, 'y'), { material: { ...matte([0, 0, 1]), reflectivity: 0.75 } })
      .add(box().translate([4, 0, 0]), { material: glowing([0.8, 0.4, 0]) });
    expect(await lightAtCentre(scene)).toEqual(near([0.6, 0.3, 0.05]));
    expect(await lightAtCentre(scene, { bounces: 1 })).toEqual(near([0.6, 0.3, 0.05]));
    expect(await lightAtCentre(scene, { bounces: 0 })).toEqual(near([0, 0, 0.05]));
  });

  it('tints the image in a polished metal', async () => {
    const scene = new Scene({ camera, lights: [] })
      .add(wall(), { material: { color: [1, 0.5, 0.25], metallic: 1, roughness: 0 } })
      .add(wall().translate([0, 0, 6]), { material: glowing([0.8, 0.8, 0.8]) });
    expect(await lightAtCentre(scene)).toEqual(near([0.8, 0.4, 0.2]));
  });

  const glass = { color: [1, 1, 1], transmission: 1, ior: 1.5, roughness: 0 };

  it('passes (1 − R) / (1 + R) through a slab and reflects the rest, with R = 4%', async () => {
    const scene = new Scene({ camera, lights: [] })
      .add(box({ size: [4, 4, 1] }), { material: glass })
      .add(wall().translate([0, 0, -3]), { material: glowing([1, 0, 0]) })
      .add(wall().translate([0, 0, 6]), { material: glowing([0, 1, 0]) });
    expect(await lightAtCentre(scene)).toEqual(near([0.96 / 1.04, 0.08 / 1.04, 0], 3));
  });

  it('bends by Snell’s law, and reflects by Fresnel’s', async () => {
    // At 45°, a slab 1 thick shifts a ray sideways by sin(45° − r) / cos r, and each face reflects 5.02%.
    const inside = Math.asin(Math.SQRT1_2 / 1.5);
    const shift = Math.sin(Math.PI / 4 - inside) / Math.cos(inside);
    const scene = new Scene({ camera, lights: [] })
      .add(box({ size: [4, 4, 1] }).rotate(45, 'y'), { material: glass })
      .add(wall(0.01).translate([-shift, 0, -3]), { material: glowing([1, 1, 1]) });
    expect(await lightAtCentre(scene)).toEqual(near((1 - 0.0502) ** 2, 3));
  });
});

describe('the picture', () => {
  const square = (material = glowing([1, 1, 1])) =>
    new Scene({ camera: { position: [0, 0, 5], target: [0, 0, 0], orthographic: 4 }, lights: [] }).add(
      plane({ size: 2 }).rotate(90, 'x'),
      { material },
    );

  it('shows the background exactly as given, in every mode', async () => {
    for (const mode of ['classic', 'path', 'depth', 'normals']) {
      expect(pixelAt(await render(square(), { width: 16, height: 16, mode, background: '#01a3fe' }), 0, 0)).toEqual([
        1, 163, 254, 255,
      ]);
    }
  });

  it('shows a miss as black in depth mode, unless the background was chosen for that', async () => {
    const missIn = async (fields) =>
      pixelAt(await render(Object.assign(square(), fields), { width: 8, height: 8, mode: 'depth' }), 0, 0);
    expect(await missIn({ background: 'white' })).toEqual([0, 0, 0, 255]);
    expect(await missIn({ background: 'transparent' })).toEqual([0, 0, 0, 0]);
    expect(await missIn({ background: 'red', render: { mode: 'depth' } })).toEqual([255, 0, 0, 255]);
  });

  it('puts +x to the right and +y up, with a vertical field of view', async () => {
    const scene = new Scene({ camera: { position: [0, 0, 1], target: [0, 0, 0], fov: 90 }, lights: [] });
    scene.add(plane({ size: 0.1 }).rotate(90, 'x').translate([1.55, 0.45, 0]), { material: glowing([1, 1, 1]) });
    const { data } = await render(scene, { width: 40, height: 20, samples: 1, background: 'transparent' });
    expect([...data].flatMap((value, at) => (at % 4 === 3 && value ? [(at - 3) / 4] : []))).toEqual([5 * 40 + 35]);
  });

  it('gives an edge pixel the share that the shape covers', async () => {
    // 10 pixels across 4 units puts each side of the square through the middle of a pixel.
    const frame = await render(square(), { width: 10, height: 10, toneMap: 'none' });
    expect(pixelAt(frame, 2, 5)[0]).toBe(toByte(0.5));
    expect(pixelAt(frame, 2, 2)[0]).toBe(toByte(0.25));
  });

  it.each([4, 16])('keeps a wire that passes between pixel centres, at %i samples', async (samples) => {
    const scene = new Scene({ camera: { position: [0, 0, 1], target: [0, 0, 0], fov: 90 }, lights: [] })
      .add(plane({ size: 50 }).rotate(90, 'x').translate([0, 0, -0.5]), { material: matte([0, 0, 0]) })
      .add(
        plane({ size: [0.025, 3] })
          .rotate(90, 'x')
          .translate([0.3125, 0, 0]),
        { material: glowing([1, 1, 1]) },
      );
    const frame = await render(scene, { width: 20, height: 20, samples, toneMap: 'none' });
    for (let y = 0; y < 20; y++) expect(pixelAt(frame, 13, y)[0]).toBe(toByte(0.25));
  });

  it('tone maps by Khronos PBR Neutral, after exposure', async () => {
    const shown = (color, exposure = 0) => lightAtCentre(square(glowing(color)), { toneMap: 'neutral', exposure });
    expect(await shown([0.5, 0.3, 0.1])).toEqual(near([0.46, 0.26, 0.06]));
    expect(await shown([0.25, 0.25, 0.25], 2)).toEqual(near(1 - 0.24 ** 2 / (0.96 + 0.24 - 0.76)));
  });

  it('shows depth along the view, nearest brightest, and normals in the scene’s axes', async () => {
    const options = { width: 8, height: 8, geometry: true };
    const depth = await render(square(), { ...options, mode: 'depth', depthRange: [4, 9] });
    expect(pixelAt(depth, 3, 4)).toEqual([204, 204, 204, 255]);
    expect([...depth.geometry.subarray(35 * 4, 36 * 4)]).toEqual(near([0, 0, 1, 5]));
    const ball = new Scene({ camera: { position: [5, 0, 0], target: [0, 0, 0] } }).add(sphere());
    expect(await lightAtCentre(ball, { mode: 'normals' })).toEqual(near([1, 0.5, 0.5], 2));
  });

  it('fades a distant checker to its mean', async () => {
    const texture = {
      pattern: 'checker',
      colors: [
        [1, 1, 1],
        [0, 0, 0],
      ],
      scale: 4001,
    };
    const scene = square({ ...matte(), texture });
    scene.lights = [{ type: 'ambient' }];
    expect(await lightAtCentre(scene)).toEqual(near(0.5, 2));
  });
});
